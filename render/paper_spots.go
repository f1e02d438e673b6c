package render

import (
	"bytes"
	"image/png"

	"paperaudit/schemas"
)

// spot is a picture of the place where a check's numbers are printed.
type spot struct {
	Href          string
	Width, Height int
}

// writeSpots pictures the inconsistent checks. One that cannot be pictured is still shown, and says so.
func (v *viewer) writeSpots(sink Sink) (failed bool, err error) {
	for _, check := range v.Audit.Record.VerificationChecks {
		if check.Status != schemas.Inconsistent {
			continue
		}
		data := v.Audit.Pictures[check.ID]
		if data == nil {
			continue
		}
		size, failure := png.DecodeConfig(bytes.NewReader(data))
		if failure != nil {
			failed = true
			continue
		}
		name := spotFile(check.ID)
		if err := sink(paperFile(v.Audit.ID, name), data); err != nil {
			return failed, err
		}
		v.spots[check.ID] = &spot{Href: name, Width: size.Width, Height: size.Height}
	}
	return failed, nil
}
