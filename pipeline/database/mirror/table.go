package mirror

import (
	"bytes"
	"fmt"
	"strings"
)

// table is one that holds payloads.
type table struct {
	name string
	// key is the payload's field that tells rows apart; empty where a paper has one row.
	key string
}

// reconcile is a statement that makes the table's rows those of the query wanted, and returns how many it touched.
// With ofPaper it keeps to the rows of the paper $1, so a key that another paper has is an error and not a theft.
func (t table) reconcile(wanted string, ofPaper bool) string {
	scope, columns, values := "true", "payload", "payload"
	if ofPaper {
		scope, columns, values = "held.paper_id = $1", "paper_id, payload", "$1, payload"
	}
	same := fmt.Sprintf(`%s AND coalesce(held.payload->>'%s', '') = wanted.key`, scope, t.key)
	return fmt.Sprintf(`
		WITH wanted AS MATERIALIZED (SELECT coalesce(payload->>'%[2]s', '') AS key, payload FROM (%[3]s) AS given (payload)),
		gone AS (DELETE FROM %[1]s held WHERE %[4]s AND NOT EXISTS (SELECT FROM wanted WHERE %[5]s) RETURNING 1),
		changed AS (UPDATE %[1]s held SET payload = wanted.payload, updated_at = now() FROM wanted
			WHERE %[5]s AND held.payload <> wanted.payload RETURNING 1),
		added AS (INSERT INTO %[1]s (%[6]s) SELECT %[7]s FROM wanted WHERE NOT EXISTS (SELECT FROM %[1]s held WHERE %[5]s) RETURNING 1)
		SELECT (SELECT count(*) FROM gone) + (SELECT count(*) FROM changed) + (SELECT count(*) FROM added)`,
		t.name, t.key, wanted, scope, same, columns, values)
}

// storable replaces what PostgreSQL cannot hold in JSON, which is NUL and whatever is not UTF-8, with U+FFFD.
func storable(json []byte) []byte {
	const nul, replacement = `\u0000`, `\ufffd`
	json = bytes.ToValidUTF8(json, []byte(replacement))
	for rest := json; ; {
		at := bytes.IndexByte(rest, '\\')
		if at < 0 || at+len(nul) > len(rest) {
			return json
		}
		if bytes.HasPrefix(rest[at:], []byte(nul)) {
			copy(rest[at:], replacement)
		}
		rest = rest[at+len(`\\`):]
	}
}

// plain is [storable] for text.
func plain(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}
