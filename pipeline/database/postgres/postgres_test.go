package postgres

import "testing"

func TestAnAddressMustNameItsServerAndKeepItsPasswordInPlace(t *testing.T) {
	for address, want := range map[string]bool{
		"postgres://ann:p%40ss%2F@db.example:5432/audits?sslmode=verify-full": true,
		"postgresql://db.example/audits":                                      true,
		"postgres://ann@/audits?host=/sockets":                                true,
		"":                                                                    false,
		"audits":                                                              false,
		"dbname=audits":                                                       false,
		"mysql://db.example/audits":                                           false,
		"postgres:///audits":                                                  false,
		"postgres://ann@:5432/audits":                                         false,
		"postgres://db.example/audits?host=":                                  false,
		"postgres:///audits?host=db.example,":                                 false,
		"postgres://ann:12/34@db.example/audits":                              false,
		"postgres://ann:12?34@db.example/audits":                              false,
		"postgres://ann:12#34@db.example/audits":                              false,
		"postgres://ann:p@ss/word@db.example/audits":                          false,
	} {
		if got := namesServer(address); got != want {
			t.Errorf("namesServer(%q) = %v", address, got)
		}
	}
}
