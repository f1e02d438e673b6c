package main

import (
	"testing"

	"paperaudit/internal/lang/pattern"
)

// This package imports every other, so all of the expressions are declared here.
func TestEveryExpressionCompiles(t *testing.T) {
	if err := pattern.Faults(); err != nil {
		t.Error(err)
	}
}
