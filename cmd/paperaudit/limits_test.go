package main

import (
	"os"
	"strings"
	"testing"

	"paperaudit/internal/folder"
)

func TestAnInputPastTheLimitIsRefusedUnread(t *testing.T) {
	in := &invocation{dir: t.TempDir()}
	if err := os.WriteFile(in.resolve("a.txt"), nil, 0o666); err != nil || os.Truncate(in.resolve("a.txt"), folder.MaxFileSize+1) != nil {
		t.Fatal("no large file", err)
	}
	if _, _, err := in.readFile("a.txt"); err == nil || !strings.Contains(err.Error(), "limit of 512 MB") {
		t.Error(err)
	}
}
