package tree

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/driftvet/driftvet/internal/textfile"
)

// A decodingCursor gives a file that has git's attribute working-tree-encoding as UTF-8.
// That is how git stores it, so the disk and the index give the same findings.
type decodingCursor struct {
	Cursor
	declared *attribute

	// The files of a folder come together, and in most folders none is declared.
	folder  string
	inDoubt bool
}

// encodingOf returns the encoding that a file must be decoded from, or nil.
func (c *decodingCursor) encodingOf(path string) (encoding.Encoding, error) {
	folder, _ := Split(path)
	if folder != c.folder {
		c.folder = folder
		c.inDoubt = c.declared.mayBeSetIn(folder)
	}
	if !c.inDoubt {
		return nil, nil
	}
	name, err := c.declared.of(path)
	return encodingNamed(name), err
}

// Stamp gives none for a declared file, whose text changes with the declaration too.
func (c *decodingCursor) Stamp(path string) (uint64, bool) {
	if declared, err := c.encodingOf(path); declared != nil || err != nil {
		return 0, false
	}
	return c.Cursor.Stamp(path)
}

func (c *decodingCursor) Open(path string) (Content, error) {
	declared, err := c.encodingOf(path)
	if err != nil {
		return nil, err
	}
	content, err := c.Cursor.Open(path)
	if declared == nil || err != nil {
		return content, err
	}
	raw, err := ReadAll(content, textfile.TextLimit, nil)
	if err != nil {
		return nil, err
	}
	text, err := declared.NewDecoder().Bytes(raw)
	return Bytes(text), err
}

// encodingNamed returns the encoding for a value of working-tree-encoding. It returns nil
// for an unknown one, and for those that need no declaration, as git demands a byte order mark.
func encodingNamed(name string) encoding.Encoding {
	switch strings.ReplaceAll(strings.ToLower(name), "-", "") {
	case "", "utf8", "utf16", "utf16lebom", "utf16bebom":
		return nil
	case "utf16le":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case "utf16be":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case "utf32le":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case "utf32", "utf32be":
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case "cp932": // iconv's name for the Shift JIS of Windows, which neither index has
		name = "windows-31j"
	}
	if known, err := htmlindex.Get(name); err == nil {
		return known
	}
	known, _ := ianaindex.IANA.Encoding(name)
	return known
}

// WhyUnwritable says why a fix cannot be written to a file of a snapshot, as in
// "the file is ...". It returns "" if it knows of no reason.
func WhyUnwritable(snapshot Snapshot, path string) string {
	disk := diskOf(snapshot)
	if disk == nil || disk.repo == nil {
		return ""
	}
	if OffDisk(snapshot, path) {
		return "outside the sparse checkout"
	}
	name, _ := disk.encoding.of(path) // Reading the file has reported a failure.
	if encodingNamed(name) != nil {
		return "saved as " + name
	}
	return ""
}
