package prose

import "paperaudit/internal/wording"

// Paragraph joins the sentences that are not empty.
func Paragraph(sentences ...string) string {
	return wording.Join(" ", sentences...)
}
