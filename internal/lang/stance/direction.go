package stance

import "paperaudit/internal/lang/cue"

// Direction is the way in which a sentence says that a quantity moves or differs.
type Direction int

// The directions. A sentence that names both, or neither, has none.
const (
	Down Direction = iota - 1
	NoDirection
	Up
)

// Words of worth ("better", "improved") are in neither list, since a measure may improve by rising or by falling.
var (
	rises = cue.Of(`increas*|higher|greater|larger|longer|raise|raises|raised|rose|elevat*|prolong*, more likely|often|frequent*|common*, positive|positively associat*|correlat*|relat*`)
	falls = cue.Of(`decreas*|reduc*|lower|lowers|lowered|fewer|smaller|shorter|shorten*|fell|declin*, less likely|often|frequent*|common*, negative|negatively|inverse|inversely associat*|correlat*|relat*`)
)

// ReadDirection reads the direction of a sentence that has only one.
func ReadDirection(text cue.Text) Direction {
	switch up, down := rises.In(text), falls.In(text); {
	case up && !down:
		return Up
	case down && !up:
		return Down
	}
	return NoDirection
}

// Opposes reports whether one direction is up and the other down.
func (d Direction) Opposes(other Direction) bool { return d*other < 0 }
