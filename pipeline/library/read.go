package library

import "os"

// ReadPDF reads a file that may lie anywhere, provided that it is a PDF.
func ReadPDF(name string) ([]byte, error) {
	if err := checkPDF(name); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}
