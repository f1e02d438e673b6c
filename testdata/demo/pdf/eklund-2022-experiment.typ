#import "journal.typ": *
#show: paper.with(
  title: "Reading Aloud Helps Proofreaders Catch Numerical Errors",
  authors: ("Signe Eklund", "Barnaby Okonkwo-Hale"),
  affiliations: ("Department of Psychology, Lindenmoor College", "School of Information, Lindenmoor College"),
  journal: "Journal of Make-Believe Cognition", year: 2022, doi: "10.5555/demo.2022.245",
  running: "READING ALOUD AND PROOFREADING", licence: cc-by(2022), size: 12pt, sheet: "us-letter",
  margin: 2.54cm, centred: true, keywords: "proofreading, production effect, attention",
  abstract: [
    Readers skim over numbers. We tested whether saying them aloud makes errors easier to see. Eighty students were randomly assigned to proofread a financial report either aloud or silently. Those who read aloud missed fewer numerical errors and were more confident in their work, although they took longer. These findings suggest that reading aloud improves the detection of numerical errors at a small cost in time.
  ],
)

= Introduction
A wrong digit does not look wrong in the way that a misspelled word does, and readers' eyes rest on numbers only briefly (Fairweather & Lomax, 2015). Words that are spoken are remembered better than words that are read silently (Ingleby, 2018). If speaking also forces attention onto each digit, it should help a proofreader to notice that two figures disagree. We hypothesized that participants who read aloud would miss fewer numerical errors than participants who read silently.

= Method
== Participants
Eighty undergraduates (52 women, 28 men) took part in the experiment for course credit. They were randomly assigned to read aloud (_n_ = 40) or silently (_n_ = 40). The sample size was set by the number of students available in one term. The study was not preregistered.

== Materials and Procedure
Participants proofread a four-page financial report into which we had put 12 numerical errors. A numerical error was defined as a figure that contradicted another figure on the same page. One error, a wrong grand total, stood in the last line. Afterward, participants rated their confidence and their effort, each on a single item with whole-number responses from 1 (_very low_) to 7 (_very high_). All tests were two-tailed, with an alpha of .05.

= Results
As predicted, participants who read aloud missed fewer errors (_M_ = 3.10, _SD_ = 1.52) than those who read silently (_M_ = 4.05, _SD_ = 1.71), _t_\(78) = 2.63, _p_ = .010, _d_ = 0.59. They were also more likely to catch the wrong grand total, which 29 of 40 (72.5%) did, compared with 18 of 40 (45.0%) silent readers, χ#raised[2]\(1, _N_ = 80) = 6.24, _p_ = .012. A rank-sum test on the number of missed errors gave the same answer, _z_ = 2.41, _p_ = .016.

Reading aloud took more minutes (_M_ = 9.86, _SD_ = 2.00) than reading silently (_M_ = 8.70, _SD_ = 2.20), _F_\(1, 78) = 6.09, _p_ = .016, η#raised[2] = .07. Across both conditions, time spent was positively correlated with the number of errors caught, _r_\(78) = .31, _p_ = .015.

Participants who read aloud were significantly more confident (_M_ = 5.10, _SD_ = 1.21) than those who read silently (_M_ = 4.65, _SD_ = 1.12), _t_\(78) = 1.73, _p_ = .02. On the single 7-point effort item, the aloud group (_n_ = 40, _M_ = 3.44, _SD_ = 1.30) gave ratings close to those of the silent group (_n_ = 40, _M_ = 3.20, _SD_ = 1.26).

= Discussion
Reading aloud cut the number of missed errors by almost a quarter, and cost about one more minute. It also made proofreaders more confident. Speaking may work by slowing the reader down, since those who spent longer caught more errors in both conditions.

== Limitations
One limitation is that our participants were students rather than professional proofreaders. We used only one document, so the results may not generalize to other kinds of text. The experimenter was not blind to condition.

== Conclusion
We conclude that reading aloud improves the detection of numerical errors at a small cost in time.

#statement[Ethics Statement][The Lindenmoor College institutional review board approved the experiment. All participants gave informed consent.]
#statement[Funding][This work was supported by a Lindenmoor College teaching grant.]
#statement[Data Availability][The data and materials are openly available at https://example.org/data/eklund-2022.]
#references(style: none,
  [Fairweather, O., & Lomax, P. (2015). Eye movements over numerals in running text. _Journal of Make-Believe Cognition, 21_\(2), 88–104.],
  [Ingleby, C. (2018). Saying and remembering. _Imaginary Review of Psychology, 13_\(1), 1–26.],
)
