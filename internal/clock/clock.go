// Package clock gives the few times that reach a file. SOURCE_DATE_EPOCH replaces them all.
package clock

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

const (
	variable      = "SOURCE_DATE_EPOCH"
	endOfYear9999 = 253402300799
)

// Now dates an event that is being recorded, in UTC.
func Now() (time.Time, error) { return epochOr(time.Now()) }

// Fixed dates a derived file. Without the variable it is 1970, since a clock would make two builds differ.
func Fixed() (time.Time, error) { return epochOr(time.Unix(0, 0)) }

func epochOr(fallback time.Time) (time.Time, error) {
	text := os.Getenv(variable)
	if text == "" {
		return fallback.UTC(), nil
	}
	seconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil || seconds < 0 || seconds > endOfYear9999 {
		return time.Time{}, fmt.Errorf("%s is %q; set it to a whole number of seconds since 1970, or unset it", variable, text)
	}
	return time.Unix(seconds, 0).UTC(), nil
}

// Stamp is the time for formats that need one. A clock would make two builds differ.
func Stamp() (string, error) {
	fixed, err := Fixed()
	return fixed.Format(time.RFC3339), err
}
