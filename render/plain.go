package render

import "paperaudit/render/internal/prose"

// PlainText returns the words of a record's Markdown, on one line and without their formatting.
func PlainText(markdown string) string { return prose.Plain(markdown) }
