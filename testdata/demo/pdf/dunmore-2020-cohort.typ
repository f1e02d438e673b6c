#import "journal.typ": *
#show: paper.with(
  title: "Evening walking and sleep onset latency in adults with insomnia: the Harrowfield cohort study",
  authors: ("Helen Dunmore", "Arvid Kestrel", "Lucia Navarro-Pike"),
  affiliations: ("School of Public Health, University of Harrowfield", "Harrowfield Sleep Clinic"),
  journal: "Imaginary Epidemiology", year: 2020, doi: "10.5555/demo.2020.033",
  running: "Dunmore, Kestrel and Navarro-Pike", licence: cc-by(2020),
  keywords: "cohort study; insomnia; physical activity; sleep onset latency",
  abstract: [
    *Background:* Little is known about the timing of light exercise in people who sleep badly.

    *Methods:* In a prospective cohort study we followed 1240 adults with insomnia for one year. We compared those who reported a daily evening walk with those who kept to usual activity.

    *Results:* A daily evening walk was associated with shorter sleep onset latency compared with usual activity (adjusted mean difference −5.9 minutes, 95% CI −8.3 to −3.5; p < 0.001). Total sleep time did not differ significantly.

    *Conclusions:* A daily evening walk causes adults with insomnia to fall asleep sooner, and should be prescribed before any drug.
  ],
)

= Introduction
About one adult in ten has chronic insomnia.#raised[1] Vigorous exercise late in the day is thought to delay sleep, and patients are commonly told to avoid it. Light exercise may act differently. A gentle walk raises body temperature slightly, and the cooling that follows is known to bring on sleep in people with insomnia.#raised[2] We call this sequence the wind-down effect.

We asked whether a daily evening walk is associated with sleep onset latency in adults with insomnia, and whether any association remains after allowing for differences between walkers and others.

= Methods
== Study population
The Harrowfield cohort is a prospective observational study of patients referred to one sleep clinic between 2015 and 2018. Of 1586 adults with insomnia who were invited, 1240 (78.2%) completed both the baseline questionnaire and the recording one year later, and were included.

== Exposure and outcome
A daily evening walk was defined as walking outdoors for at least 20 minutes after six o'clock on five or more days a week, as reported at baseline. All other participants were classed as keeping to usual activity. Sleep onset latency was defined as the time from lights out to the first ten minutes of continuous sleep. It was measured by wrist actigraphy over seven nights.

== Statistical analysis
We used linear regression, adjusted for age, sex, smoking and use of hypnotic drugs. Unadjusted means were compared with Student's t test. A sensitivity analysis excluded users of hypnotic drugs. All tests were two-sided.

= Results
A daily evening walk was reported by 412 of 1240 (38.2%) participants. Walkers were less likely than others to smoke or to use hypnotic drugs (Table 1).

#results([Characteristics of the cohort at baseline],
  ([Characteristic], [Evening walk (n = 412)], [Usual activity (n = 828)]),
  [Age in years, mean (SD)], [52.4 (13.0)], [49.8 (13.7)],
  [Women, n (%)], [251 (60.9)], [472 (57.0)],
  [Current smoker, n (%)], [37 (9.0)], [141 (17.0)],
  [Hypnotic use, n (%)], [99 (24.0)], [281 (33.9)],
)

A daily evening walk was associated with shorter sleep onset latency compared with usual activity (adjusted mean difference −5.9 minutes, 95% CI −8.3 to −3.5; p < 0.001). The association was similar after users of hypnotic drugs were excluded (adjusted mean difference −5.1 minutes, 95% CI −7.8 to −2.4). Table 2 gives the unadjusted results.

#results([Sleep after one year, unadjusted],
  ([Outcome], [Evening walk \ (n = 412)], [Usual activity \ (n = 828)], [Difference (95% CI)], [p]),
  note: [Values are mean (SD), in minutes. P values are from Student's t test.],
  [Sleep onset latency], [35.2 (18.4)], [42.6 (20.3)], [−7.4 (−9.7 to −5.1)], [\<0.001],
  [Total sleep time], [388 (58)], [383 (61)], [5.0 (−2.1 to 12.1)], [0.17],
)

Walkers were less likely to lie awake for more than half an hour: 181 of 412 (43.9%) did so, against 480 of 828 (58.0%) of the others (risk ratio 0.76, 95% CI 0.67 to 0.86). Total sleep time did not differ significantly between the groups (t(1238) = 1.38, p = 0.17).

= Discussion
In this large cohort, adults with insomnia who walked in the evening fell asleep about six minutes sooner than those who did not. The wind-down effect explains why the benefit was confined to the start of the night. Our estimate agrees with a national survey, in which evening walkers reported falling asleep sooner.#raised[3]

== Limitations
Our study has limitations. Walking was self-reported and was recorded only once. We had no measure of depression or of caffeine intake, so residual confounding cannot be excluded. All participants came from a single clinic.

= Conclusions
A daily evening walk causes adults with insomnia to fall asleep sooner. It should be prescribed before any drug.

#statement[Ethics approval][The Harrowfield Research Ethics Committee approved the study, and all participants gave written informed consent.]
#statement[Funding][The cohort is funded by the Harrowfield Hospital Charity.]
#statement[Competing interests][The authors declare that they have no competing interests.]
#statement[Data availability][Data are available from the corresponding author upon reasonable request.]
#references(
  [Penhallow R, Iskander T. Complaints of poor sleep in general practice. _Fict J Sleep Med_ 2014; 7: 21–29.],
  [Thistlewood J. Light exercise and body temperature before sleep. _Fict J Sleep Med_ 2016; 9: 140–147.],
  [Office of Imaginary Statistics. _National Survey of Rest and Leisure._ Harrowfield, 2017.],
)
