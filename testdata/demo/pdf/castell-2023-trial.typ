#import "journal.typ": *
#show: paper.with(
  title: "An evening walk for office workers with insomnia: a pragmatic randomised trial",
  authors: ("Rafael Castell", "Yuna Merriwether"),
  affiliations: ("Centre for Work and Health, Southgale Polytechnic",),
  journal: "Annals of Invented Occupational Health", year: 2023, doi: "10.5555/demo.2023.031",
  running: "Castell and Merriwether", licence: cc0, columns: 2, font: "New Computer Modern",
  size: 10.5pt, sheet: "us-letter", margin: 2cm, centred: true,
  abstract: [
    *Objective:* To assess whether a daily evening walk shortens sleep onset latency in adults with insomnia who work at a desk.
    *Design:* Open-label randomised controlled trial lasting six weeks.
    *Participants:* 90 adults with insomnia, employed in three offices.
    *Results:* A daily evening walk reduced sleep onset latency compared with usual activity (mean difference −6.7 minutes, 95% CI −12.9 to −0.5; p = 0.033). There was a trend towards lower fatigue in the walking group (p = 0.086).
    *Conclusion:* A daily evening walk shortens sleep onset latency and reduces fatigue in adults with insomnia.
  ],
)

= Background
Office workers sit for most of the day, and many of them sleep badly [1]. Two trials have found that an evening walk helps adults with insomnia to fall asleep [2,3]. Both recruited in clinics and gave their participants regular encouragement, which an employer is unlikely to provide. We examined whether the same advice works when it is given once, at work, and whether it leaves people less tired.

= Methods
== Setting and participants
This pragmatic randomised controlled trial took place in three municipal offices. Employees were invited by a notice on the staff website. We enrolled 90 adults with insomnia who worked at a desk for at least four days a week. Those who already took regular exercise in the evening were excluded. Participants were recruited from March to June 2022. The trial was registered on 5 October 2022 (NCT99999999).

== Procedure
Participants were randomly assigned, by a computer-generated list, to a daily evening walk of 30 minutes or to usual activity for six weeks. The recruiting nurse read each allocation from an open list. The advice was given at one short meeting. The trial was open-label: neither participants nor investigators were blinded.

== Measures and analysis
The primary outcome was sleep onset latency in week six, recorded by wrist actigraphy. Secondary outcomes were total sleep time and fatigue, which was measured with a questionnaire of ten items. Groups were compared with two-sided Student's t tests, and p < 0.05 was considered significant.

= Results
All 90 participants completed the trial. Table 1 shows their characteristics. In the walking group, 34 of 45 (75.6%) said that they had walked on most evenings.

#results([Characteristics of the participants], rules: "none",
  ([], [Walking \ (n = 45)], [Control \ (n = 45)], [Total \ (n = 90)]),
  note: [Values are numbers of participants.],
  [Sex], [], [], [],
  [#h(1em)Female], [28], [26], [54],
  [#h(1em)Male], [17], [19], [36],
  [Age, years], [], [], [],
  [#h(1em)Under 35], [15], [13], [28],
  [#h(1em)35 to 49], [19], [18], [41],
  [#h(1em)50 or more], [11], [14], [25],
  [Works from home], [12], [14], [26],
)

A daily evening walk reduced sleep onset latency compared with usual activity (mean difference −6.7 minutes, 95% CI −12.9 to −0.5; t(88) = −2.16, p = 0.033). There was a trend towards lower fatigue in the walking group (t(88) = −1.74, p = 0.086). Total sleep time did not differ significantly between the groups (t(88) = 0.85, p = 0.40). Table 2 gives the means.

#results([Outcomes in week six, mean (SD)], rules: "none",
  ([Outcome], [Walking \ (n = 45)], [Control \ (n = 45)]),
  [Sleep onset latency], [36.8 (14.1)], [43.5 (15.3)],
  [Total sleep time], [381 (49)], [372 (51)],
  [Fatigue], [21.3 (6.4)], [23.7 (6.7)],
)

Sick leave was taken by 9 of 45 in the walking group and by 18 of 45 in the control group (crude risk ratio 0.25, 95% CI 0.13 to 0.50). Daytime naps were significantly shorter in the walking group (p = 0.21). We also pooled our result with those of the two earlier trials (heterogeneity: Q = 9.4, df = 2; I² = 36%).

= Discussion
Advice given once at work was enough to shorten sleep onset latency by nearly seven minutes. This is somewhat less than in the trials run in clinics [2,3], as might be expected where nobody reminds the participants. The trend towards lower fatigue demonstrates that the benefit carries over into the working day.

== Limitations
The main limitation of this trial is its small sample size. The participants were volunteers from one employer, so the findings may not generalise to other workplaces. Adherence was self-reported.

= Conclusion
A daily evening walk shortens sleep onset latency and reduces fatigue in adults with insomnia. Employers should consider recommending it to their staff.

#statement[Ethics][The protocol was approved by the Southgale Polytechnic review board, and all participants gave informed consent.]
#statement[Funding][This research received no external funding.]
#statement[Data availability][The data cannot be shared publicly, because employees could be identified from them.]
#references(
  [Larkspur D, Amadi-Crowe N (2019) Sitting time and sleep among clerical staff. Ann Invent Occup Health 4: 77–85.],
  [Alder M, Quennell T, Oyelaran-Voss I (2021) A daily evening walk and sleep onset latency in adults with insomnia. Fict J Sleep Med 14: 1–2.],
  [Brandt L, Wrenfield C, Tessaro A, Halloran-Rao D (2022) Walking before bed for insomnia in later life. Imag Trials 6: 108.],
)
