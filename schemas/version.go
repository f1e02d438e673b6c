package schemas

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Version is the version of a file's format. A file that states none has version 1,
// so zero stands for 1, and is written as 1.
type Version int

// latest is the version of every format that this program writes.
const latest Version = 1

// ErrNewerVersion is wrapped by the error for a file that a later paperaudit wrote.
var ErrNewerVersion = errors.New("upgrade paperaudit")

// Check returns an error that wraps [ErrNewerVersion] if this program cannot read the version.
func (v Version) Check() error {
	if v <= latest {
		return nil
	}
	return fmt.Errorf("the file has format version %d, newer than the version %d that this program reads: %w", v, latest, ErrNewerVersion)
}

// MarshalJSON implements [encoding/json.Marshaler].
func (v Version) MarshalJSON() ([]byte, error) {
	return strconv.AppendInt(nil, int64(max(v, 1)), 10), nil
}

// UnmarshalJSON implements [encoding/json.Unmarshaler]. It also reads the spellings of
// the tools that share some formats, such as "v1" and "1.0", of which only the major number counts.
func (v *Version) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	major, _, _ := strings.Cut(strings.TrimPrefix(strings.Trim(string(data), `"`), "v"), ".")
	number, err := strconv.Atoi(major)
	if err != nil || number < 1 {
		return fmt.Errorf("%.20s is not a version", data)
	}
	*v = Version(number)
	return nil
}
