package pipeline

import "paperaudit/pipeline/internal/textenc"

// DecodeText reads a file as people save it: UTF-8, UTF-16 or Windows-1252, with or without a BOM.
func DecodeText(data []byte) (string, error) { return textenc.Decode(data) }
