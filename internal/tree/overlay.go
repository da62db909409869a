package tree

// Overlay returns a source in which some of its files have other content. They
// are named by prefix and then their path.
func Overlay(source Source, prefix string, contents map[string][]byte) Source {
	if len(contents) == 0 {
		return source
	}
	return &overlay{source, prefix, contents}
}

type overlay struct {
	Source
	prefix   string
	contents map[string][]byte
}

func (o *overlay) Cursor() Cursor { return overlayCursor{o.Source.Cursor(), o} }

type overlayCursor struct {
	Cursor
	over *overlay
}

func (c overlayCursor) Stamp(path string) (uint64, bool) {
	if _, ok := c.over.contents[c.over.prefix+path]; ok {
		return 0, false
	}
	return c.Cursor.Stamp(path)
}

func (c overlayCursor) Open(path string) (Content, error) {
	if content, ok := c.over.contents[c.over.prefix+path]; ok {
		return Bytes(content), nil
	}
	return c.Cursor.Open(path)
}
