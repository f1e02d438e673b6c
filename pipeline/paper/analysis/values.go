package analysis

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

var (
	bonferroniFactor = pattern.MustCompile(`(?i)(?:^|[^\d.,])\b(\d{1,3}|` + notation.CountWord + `)\b(?: \(bonferroni|(?: \pL+)? (?:comparisons|tests|` +
		`contrasts))`)
	statedEpsilon = pattern.MustCompile(`(?:[εϵ]\pL*|(?i:epsilon)) ?= ?(0?\.\d+)`)
	statedLevel   = pattern.MustCompile(`\b([6-9]\d(?:\.\d+)?) ?% (?:two-sided )?(?:CI|[cC]onfidence)`)
)

// BonferroniFactor is the number of comparisons of a Bonferroni correction that stands with the result, or zero.
func (c Context) BonferroniFactor() int {
	for _, s := range c.Own {
		if match := bonferroniFactor.FindStringSubmatch(s.Text); match != nil && strings.Contains(strings.ToLower(s.Text), "bonferroni") {
			factor, _ := notation.ParseCount(match[1])
			return factor
		}
	}
	return 0
}

// Epsilon is the ε of a correction for sphericity, if a text gives just one, or zero.
func Epsilon(plain string) (epsilon float64) {
	if matches := statedEpsilon.FindAllStringSubmatch(plain, -1); len(matches) == 1 {
		epsilon, _ = strconv.ParseFloat(matches[0][1], 64)
	}
	return epsilon
}

// Level is a level of confidence in per cent, with the sentence that gives it.
type Level struct {
	Percent float64
	In      *Statement
}

// Levels lists those that the paper gives for intervals that are printed without one.
func (c Context) Levels() (levels []Level) {
	for _, s := range slices.Concat(c.Own, c.Wider) {
		for _, match := range statedLevel.FindAllStringSubmatchIndex(s.Text, -1) {
			if percent, _ := strconv.ParseFloat(s.Text[match[2]:match[3]], 64); s.Topics&IntervalLevel != 0 {
				levels = append(levels, Level{percent, &s})
			}
		}
	}
	return levels
}
