package pdfium

import "testing"

func TestABentArrowIsNoFrame(t *testing.T) {
	if diamond := []point{{50, 0}, {100, 20}, {50, 40}, {0, 20}}; !fillsItsBounds(diamond) {
		t.Error("a diamond is not taken for a frame")
	}
	if bent := []point{{0, 40}, {100, 40}, {100, 0}, {99, 0}, {99, 39}, {0, 39}}; fillsItsBounds(bent) {
		t.Error("a bent arrow is taken for a frame, and would cut a number in two")
	}
}
