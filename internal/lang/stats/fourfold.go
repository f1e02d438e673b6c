package stats

import "math"

// Fourfold is those with and without an event in one group, A and B, and in another, C and D.
type Fourfold struct{ A, B, C, D float64 }

// Corrected adds a half to each cell if any is empty.
func (t Fourfold) Corrected() Fourfold {
	if t.A*t.B*t.C*t.D != 0 {
		return t
	}
	return Fourfold{t.A + 0.5, t.B + 0.5, t.C + 0.5, t.D + 0.5}
}

// OddsRatio is on the log scale.
func (t Fourfold) OddsRatio() Effect {
	return Effect{math.Log(t.A * t.D / (t.B * t.C)), 1/t.A + 1/t.B + 1/t.C + 1/t.D}
}

// RiskRatio is on the log scale.
func (t Fourfold) RiskRatio() Effect {
	n, m := t.A+t.B, t.C+t.D
	return Effect{math.Log(t.A / n / (t.C / m)), 1/t.A - 1/n + 1/t.C - 1/m}
}

// RiskDifference is a share, not a percentage.
func (t Fourfold) RiskDifference() Effect {
	n, m := t.A+t.B, t.C+t.D
	return Effect{t.A/n - t.C/m, t.A*t.B/(n*n*n) + t.C*t.D/(m*m*m)}
}

// MantelHaenszel pools the events and totals of two groups into the logarithms of an odds ratio and a risk ratio,
// with the variances of Robins, Breslow and Greenland.
func MantelHaenszel(tables [][4]float64) (odds, risk Effect) {
	var r, s, pr, psqr, qs, riskR, riskS, riskP float64
	for _, t := range tables {
		a, b, c, d, n := t[0], t[1]-t[0], t[2], t[3]-t[2], t[1]+t[3]
		p, q := (a+d)/n, (b+c)/n
		r, s, pr, psqr, qs = r+a*d/n, s+b*c/n, pr+p*a*d/n, psqr+(p*b*c+q*a*d)/n, qs+q*b*c/n
		riskR, riskS, riskP = riskR+a*t[3]/n, riskS+c*t[1]/n, riskP+(t[1]*t[3]*(a+c)-a*c*n)/(n*n)
	}
	return Effect{math.Log(r / s), (pr/(r*r) + psqr/(r*s) + qs/(s*s)) / 2}, Effect{math.Log(riskR / riskS), riskP / (riskR * riskS)}
}
