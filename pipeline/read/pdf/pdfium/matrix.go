package pdfium

import "paperaudit/pipeline/read/pdf/glyph"

// matrix is a PDF transformation: x' = ax + cy + e, y' = bx + dy + f.
type matrix struct{ a, b, c, d, e, f float64 }

// scratchMatrix reads an FS_MATRIX.
func (m *module) scratchMatrix() matrix {
	return matrix{m.float32At(0), m.float32At(1), m.float32At(2), m.float32At(3), m.float32At(4), m.float32At(5)}
}

func (m matrix) point(x, y float64) (float64, float64) {
	return m.a*x + m.c*y + m.e, m.b*x + m.d*y + m.f
}

// then is the transformation that applies m and then next.
func (m matrix) then(next matrix) matrix {
	e, f := next.point(m.e, m.f)
	return matrix{
		m.a*next.a + m.b*next.c, m.a*next.b + m.b*next.d,
		m.c*next.a + m.d*next.c, m.c*next.b + m.d*next.d, e, f,
	}
}

// box bounds the transformed rectangle that has the given opposite corners.
func (m matrix) box(x0, y0, x1, y1 float64) glyph.Box {
	ax0, ax1, cy0, cy1 := m.a*x0, m.a*x1, m.c*y0, m.c*y1
	bx0, bx1, dy0, dy1 := m.b*x0, m.b*x1, m.d*y0, m.d*y1
	return glyph.Box{
		Left: min(ax0, ax1) + min(cy0, cy1) + m.e, Right: max(ax0, ax1) + max(cy0, cy1) + m.e,
		Top: min(bx0, bx1) + min(dy0, dy1) + m.f, Bottom: max(bx0, bx1) + max(dy0, dy1) + m.f,
	}
}
