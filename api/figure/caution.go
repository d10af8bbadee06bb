package figure

// Under returns the figure below a caution, which a reader meets first. An empty one changes nothing.
func (f Figure) Under(caution string) Figure {
	if caution == "" {
		return f
	}
	s := &sheet{Figure: Figure{title: caution + " " + f.title}, cursor: margin}
	style := bodyText.strong()
	style.color = accent
	s.paragraph(style, caution)
	drop := s.cursor - margin
	for _, m := range f.marks {
		s.add(moveDown(m, drop))
	}
	s.height = f.height + drop
	return s.Figure
}

func moveDown(m mark, drop float64) mark {
	move := func(points []point) (moved []point) {
		for _, p := range points {
			moved = append(moved, point{p.x, p.y + drop})
		}
		return moved
	}
	switch m := m.(type) {
	case path:
		moved := path{closed: m.closed, pen: m.pen}
		for _, line := range m.lines {
			moved.lines = append(moved.lines, move(line))
		}
		return moved
	case dots:
		m.centers = move(m.centers)
		return m
	case label:
		m.start.y += drop
		return m
	case raster:
		m.top, m.bottom = m.top+drop, m.bottom+drop
		return m
	}
	panic("figure: a mark of an unknown kind")
}
