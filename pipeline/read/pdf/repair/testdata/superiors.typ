// Superscripts that are glyphs of their own, at full size on the baseline, beside ordinary figures and signs.
#set page(width: 420pt, height: 40pt, margin: 10pt)
#set text(font: "Libertinus Serif", size: 9pt)
Walking in 2010#super[2,3] and later#super[5–9] gave 5 × 10#super[−6], 7.1#super[a], Ca#super[2+] and 23−5,6.
