#import "journal.typ": *
#show: paper.with(
  title: "Walking before bed for insomnia in later life: a twelve-week randomised trial",
  authors: ("Leonie Brandt", "Casimir Wrenfield", "Anouk Tessaro", "Dev Halloran-Rao"),
  affiliations: ("Institute of Ageing, University of Westerholt", "Westerholt Community Health Service"),
  journal: "Imaginary Trials", year: 2022, doi: "10.5555/demo.2022.108",
  running: "Walking before bed for insomnia", licence: cc-by(2022), font: "New Computer Modern",
  size: 10.5pt, numbered: true, centred: true,
  abstract: [
    Insomnia becomes more common with age, and so do the harms of the drugs used to treat it. We randomly assigned 120 adults with insomnia, all aged 55 years or more, to a daily evening walk or to usual activity for twelve weeks. A daily evening walk reduced sleep onset latency compared with usual activity (mean difference −9.6 minutes, 95% CI −16.4 to −2.8; p = 0.006). Sleep efficiency was higher in the walking group (mean difference 3.7 percentage points, 95% CI 0.4 to 5.8; p = 0.026). We conclude that a daily evening walk shortens sleep onset latency in adults with insomnia and may lessen their need for hypnotic drugs.
  ],
)

= Introduction
Older people with insomnia are prescribed hypnotic drugs more often than any other group, although these drugs raise the risk of falls [1, 2]. A trial of 180 adults in general practice found that an evening walk helped adults to fall asleep sooner [3], but few of its participants were over sixty. The aim of this study was to determine whether a daily evening walk shortens sleep onset latency in older adults with insomnia.

= Methods
== Participants and allocation
We conducted a randomised controlled trial at two community clinics. We enrolled 120 adults with insomnia who were aged 55 years or more and could walk for half an hour unaided. Participants were randomly allocated in blocks of four, using sealed opaque envelopes. The technician who scored the recordings was blinded to allocation. The protocol was registered in the Fictional Trials Registry (FTR-2020-0877).

== Intervention and outcomes
The walking group took a daily evening walk of 30 minutes for twelve weeks, and the control group continued with usual activity. The primary outcome was sleep onset latency, measured by wrist actigraphy in week twelve. Secondary outcomes were sleep efficiency, time awake after sleep onset and use of hypnotic drugs. Sleep efficiency was defined as the percentage of time in bed that was spent asleep.

== Statistical analysis
We compared means with Student's t test and proportions with Pearson's chi-squared test. All tests were two-sided, with a significance level of 0.05.

= Results
Of the 120 participants, 115 (95.8%) completed the trial: 58 in the walking group and 57 in the control group. Table 1 describes the groups at baseline.

#results([Participants at baseline], rules: "grid",
  ([Characteristic], [Walking (n = 60)], [Control (n = 60)]),
  [Age in years, mean (SD)], [66.2 (6.8)], [65.7 (7.1)],
  [Women, n (%)], [38 (63.3)], [41 (68.3)],
  [Living alone, n (%)], [17 (38.3)], [16 (26.7)],
  [Hypnotic use, n (%)], [22 (36.7)], [21 (35.0)],
  [Arthritis, n (%)], [14 (23.3)], [17 (28.3)],
)

A daily evening walk reduced sleep onset latency compared with usual activity (mean difference −9.6 minutes, 95% CI −16.4 to −2.8; p = 0.006). Sleep efficiency was higher in the walking group (mean difference 3.1 percentage points, 95% CI 0.4 to 5.8; p = 0.026). Time awake after sleep onset did not differ significantly between the groups (mean difference −14.7 minutes, 95% CI −12.7 to 3.3; p = 0.25). The group means are shown in Table 2.

#results([Sleep in week twelve, as mean (SD)], rules: "grid",
  ([Outcome], [Walking (n = 58)], [Control (n = 57)], [p]),
  note: [P values are from Student's t test.],
  [Sleep onset latency (min)], [34.6 (17.9)], [44.2 (19.1)], [0.006],
  [Sleep efficiency], [82.4 (7.1)], [79.3 (7.6)], [0.026],
  [Time awake after sleep onset (min)], [41.3 (21.0)], [46.0 (22.4)], [0.25],
)

Fewer participants in the walking group used a hypnotic drug in week twelve: 9 of 58 (15.5%), against 19 of 57 (33.3%) in the control group (risk ratio 0.47, 95% CI 0.23 to 0.94). One participant in each group had a fall, and neither was injured.

= Discussion
Our results show that the benefit of an evening walk extends to later life. The effect on sleep onset latency was close to that found in younger adults [3]. The fall in the use of hypnotic drugs was unexpected in so short a trial, and rests on few events.

== Limitations
This study has some limitations. The sample was small and came from one town. We did not measure activity in the control group, and some of its members may have taken up walking. Use of hypnotic drugs was self-reported.

= Conclusion
A daily evening walk shortens sleep onset latency in adults with insomnia and may lessen their need for hypnotic drugs.

#statement[Ethics approval and consent][The study was approved by the ethics committee of the University of Westerholt. Written informed consent was obtained from all participants.]
#statement[Funding][This work was supported by the Westerholt Foundation for Ageing.]
#statement[Conflicts of interest][The authors report no conflicts of interest.]
#statement[Data availability][The data are available from the corresponding author on reasonable request.]
#references(style: "[1]",
  [S. Vantongeren. Tolerance to hypnotic drugs. _Invented Pharmacology_, 30:55–61, 2012.],
  [G. Ashgrove and M. Pellerine. Night-time falls among users of hypnotic drugs. _Imaginary Geriatrics_, 18:200–209, 2018.],
  [M. Alder, T. Quennell and I. Oyelaran-Voss. A daily evening walk and sleep onset latency in adults with insomnia. _Fictional Journal of Sleep Medicine_, 14:1–2, 2021.],
)
