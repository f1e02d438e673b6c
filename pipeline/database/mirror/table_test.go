package mirror

import "testing"

func TestOnlyWhatPostgreSQLCannotHoldIsReplaced(t *testing.T) {
	for given, want := range map[string]string{
		`"a\u0000\u0000"`: `"a\ufffd\ufffd"`,
		`"\\u0000"`:       `"\\u0000"`,
		`"\\\u0000"`:      `"\\\ufffd"`,
		`"\u0001 é\n"`:    `"\u0001 é\n"`,
		"\"a\xffb\"":      `"a\ufffdb"`,
	} {
		if got := string(storable([]byte(given))); got != want {
			t.Errorf("storable(%q) = %q, want %q", given, got, want)
		}
	}
}
