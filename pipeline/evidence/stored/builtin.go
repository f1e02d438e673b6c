package stored

import "slices"

// IsAllOurs reports whether the built-in steps alone made the paper's evidence, so that they would make the same again.
func (d *Directory) IsAllOurs() bool { return !slices.ContainsFunc(judgements, d.isForeign) }
