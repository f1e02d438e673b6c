#import "journal.typ": *
#show: paper.with(
  title: "In Praise of the Small Correction",
  authors: ("Imogen Farrow",),
  affiliations: ("Department of Philosophy, St Orrin's College",),
  journal: "The Hypothetical Review", year: 2019, running: "Imogen Farrow",
  size: 11pt, sheet: "iso-b5", margin: 2.3cm, centred: true,
  abstract: [
    Journals treat every correction as a confession, and authors therefore avoid making them. In this essay I argue that small corrections should be routine, quick and free of blame. A literature that is often corrected deserves more trust than one that never is.
  ],
)

= The price of admitting a slip
Anyone who has copied forty numbers from one window into another knows that one of them will arrive changed. The slip says nothing about the honesty of the person who made it, and little about their skill. Yet the scholar who finds such a slip in her own published work faces a procedure that was designed for misconduct. She must write to an editor, explain herself, wait for months, and then see her name beside a notice that looks, from a distance, just like a retraction.#footnote[Pemberley (2011) describes the procedure at several journals, and the letters that it produces.]

Most people, faced with that price, keep quiet. The error stays where it is, and later readers build on it. We have arranged matters so that the careful author is marked and the careless one is not.

= Two kinds of error
By a small correction I mean a change to a published work that leaves its conclusions standing. A transposed digit in a table is the usual case. A grave correction, by contrast, withdraws something that the work asked us to believe. The two differ in kind, since only the second gives a reader any reason to change her mind.

Our notices do not mark this difference. Because they look alike, the shame that belongs to the grave correction spreads to the small one; and because small ones are then avoided, nearly every notice that does appear is grave, which seems to justify the shame. The custom produces its own evidence.

= What other trades do
Makers of maps and of dictionaries issue amendments as a matter of course, and nobody thinks the worse of them (Strand, 2008). A chart that has been amended every month is the one that a sailor wants. Its list of amendments shows that somebody is still looking. I argue that the same holds for scholarship: a record of corrections is evidence of attention, and a spotless record is more often evidence of neglect.

= An objection
It may be said that cheap corrections would invite careless first drafts. I doubt it. An author's wish to be right does not come mainly from fear of the erratum, and the present fear has not given us a literature free of slips. A better objection is that somebody must decide which corrections are small, and that authors will be tempted to call all of theirs so. The answer is to show the old text beside the new, so that any reader can judge.

= Limitations
My argument has limits. I have offered no data on how often errors go uncorrected, and my examples come from the few fields that I know. In medicine a single wrong digit can do harm, and the line between small and grave may lie elsewhere.

= Conclusion
Journals should make small corrections routine, quick and free of blame. A literature that is often corrected deserves more trust than one that never is.

#statement[Funding and ethics][The author received no funding for this essay. It involved no participants and produced no data.]
#references(style: none,
  [Pemberley, A. (2011). _The Erratum: A History._ St Orrin's Press.],
  [Strand, K. (2008). Notices to mariners and the ethics of revision. _The Hypothetical Review_, 31, 12–30.],
)
