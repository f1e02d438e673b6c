#import "journal.typ": *
#show: paper.with(
  title: "A daily evening walk and sleep onset latency in adults with insomnia: a randomised controlled trial",
  authors: ("Miriam Alder", "Tobias Quennell", "Ife Oyelaran-Voss"),
  affiliations: ("Sleep Research Unit, University of Northmere", "Department of Primary Care, Eastwick Medical School"),
  journal: "Fictional Journal of Sleep Medicine", year: 2021, doi: "10.5555/demo.2021.014",
  running: "Alder et al.", licence: cc-by(2021), columns: 2, size: 10.5pt, margin: 1.9cm,
  keywords: "insomnia; walking; actigraphy; randomised controlled trial",
  abstract: [
    *Background.* Walking is often recommended to people who sleep badly, but trials of it are few and small.

    *Methods.* We randomly assigned 160 adults with insomnia to a daily evening walk or to usual activity for eight weeks. The primary outcome was sleep onset latency, measured by wrist actigraphy. Outcome assessors were blinded to allocation.

    *Results.* Of 160 participants, 154 completed the trial. A daily evening walk reduced sleep onset latency compared with usual activity (mean difference −8.7 minutes, 95% CI −13.8 to −3.6; p = 0.001). Insomnia severity was also lower in the walking group. No serious adverse event occurred.

    *Conclusions.* A daily evening walk shortened sleep onset latency in adults with insomnia over eight weeks.
  ],
)

= Introduction
Difficulty in falling asleep is the most common complaint of adults with insomnia.#raised[1] Psychological treatment works, but waiting lists are long, and hypnotic drugs lose their effect with regular use.#raised[2,3] General practitioners therefore often suggest a walk after the evening meal. The advice costs nothing, yet it rests on a single cohort study and on laboratory work in good sleepers.#raised[4,5]

We aimed to test whether a daily evening walk, compared with usual activity, shortens sleep onset latency in adults with insomnia.

= Methods
== Design and participants
This was a parallel-group randomised controlled trial in six general practices. Adults aged 18 to 70 years were eligible if they had had insomnia for at least three months. We excluded shift workers and people with sleep apnoea. The trial was registered before recruitment began (Fictional Trials Registry, FTR-2019-0412).

== Randomisation and blinding
Participants were randomly assigned in a 1:1 ratio by a computer-generated sequence, held by an independent statistician. Outcome assessors were blinded to allocation. Participants could not be blinded.

== Intervention
The walking group was asked to take a daily evening walk of 30 minutes, ending at least two hours before bedtime, for eight weeks. The control group continued with usual activity. Both groups received the same leaflet on sleep habits.

== Outcomes
The primary outcome was sleep onset latency in week eight. Sleep onset latency was defined as the time from lights out to the first ten minutes of continuous sleep, averaged over seven nights of wrist actigraphy. Secondary outcomes were total sleep time, insomnia severity, daytime sleepiness and remission.

== Statistical analysis
A power calculation showed that 64 participants per group would give 80% power to detect a difference of half a standard deviation at a two-sided significance level of 0.05. We recruited 80 per group to allow for withdrawals. Means were compared with Student's t test and proportions with Pearson's chi-squared test.

= Results
We randomised 160 participants, of whom 78 in the walking group and 76 in the control group completed the trial. The groups were similar at baseline (Table 1). Among those who completed the walking programme, 64 of 78 (82.1%) walked on at least five evenings a week.

#results([Characteristics at baseline], ([Characteristic], [Walking \ (n = 80)], [Control \ (n = 80)]),
  [Age, mean (SD)], [48.3 (11.9)], [47.6 (12.4)],
  [Women, n (%)], [52 (65.0)], [49 (61.3)],
  [Men, n (%)], [28 (35.0)], [31 (38.8)],
  [Hypnotic use, n (%)], [19 (23.8)], [21 (26.3)],
)

A daily evening walk reduced sleep onset latency compared with usual activity (mean difference −8.7 minutes, 95% CI −13.8 to −3.6; t(152) = −3.37, p = 0.001). Table 2 gives the means.

Insomnia severity was lower in the walking group than in the control group (mean difference −1.9 points, 95% CI −3.3 to −0.5; p = 0.009). Total sleep time was longer in the walking group (mean difference 18.0 minutes, 95% CI 1.0 to 35.0; p = 0.039). Daytime sleepiness did not differ significantly between the groups (mean difference −0.5 points, 95% CI −1.6 to 0.6; p = 0.38).

#results([Outcomes in week eight], wide: true,
  ([Outcome], [Walking (n = 78)], [Control (n = 76)], [Mean difference (95% CI)], [p]),
  note: [Values are mean (SD). P values are from Student's t test.],
  [Sleep onset latency, min], [31.4 (15.2)], [40.1 (16.8)], [−8.7 (−13.8 to −3.6)], [0.001],
  [Total sleep time, min], [392.0 (52.0)], [374.0 (55.0)], [18.0 (1.0 to 35.0)], [0.039],
  [Insomnia severity], [11.2 (4.3)], [13.1 (4.6)], [−1.9 (−3.3 to −0.5)], [0.009],
  [Daytime sleepiness], [7.4 (3.5)], [7.9 (3.6)], [−0.5 (−1.6 to 0.6)], [0.38],
)

Remission was more frequent with walking: it occurred in 35 of 78 (44.9%) participants in the walking group and in 20 of 76 (26.3%) in the control group (χ#raised[2]\(1) = 5.77, p = 0.016). Minor foot or knee pain was reported by 9 of 78 (11.5%) and 6 of 76 (7.9%) participants, respectively. No serious adverse event occurred.

= Discussion
In this trial, adults with insomnia who took a daily evening walk fell asleep about nine minutes sooner than those who continued with usual activity. The effect is a little larger than the association seen in the earlier cohort,#raised[4] and about half of that reported for psychological treatment.#raised[2] The interval for daytime sleepiness includes both a modest benefit and a small harm.

== Limitations
Our study has several limitations. Participants knew their allocation, which may have influenced the questionnaire outcomes. Follow-up lasted only eight weeks, so we cannot say whether the benefit persists. Secondary outcomes were not adjusted for multiple comparisons.

= Conclusions
A daily evening walk shortened sleep onset latency in adults with insomnia over eight weeks. Longer trials are needed to learn whether the habit and its benefit last.

#statement[Ethics approval][The Northmere Research Ethics Committee approved the trial (reference 19/0412). All participants gave written informed consent.]
#statement[Funding][The trial was funded by the Northmere Health Fund (grant 18-227). The funder had no role in its design, analysis or reporting.]
#statement[Competing interests][The authors declare no competing interests.]
#statement[Data availability][The anonymised data and the analysis code are openly available at https://example.org/data/alder-2021.]
#references(
  [Penhallow R, Iskander T. Complaints of poor sleep in general practice. Fict J Sleep Med. 2014;7:21–29.],
  [Marchbank L, Oduya-Finch P. Psychological treatment of insomnia: a review. Imag Rev Psychol. 2017;12:101–118.],
  [Vantongeren S. Tolerance to hypnotic drugs. Invented Pharmacol. 2012;30:55–61.],
  [Dunmore H, Kestrel A, Navarro-Pike L. Evening walking and sleep onset latency in adults with insomnia. Imag Epidemiol. 2020;9:33–35.],
  [Thistlewood J. Light exercise and body temperature before sleep. Fict J Sleep Med. 2016;9:140–147.],
)
