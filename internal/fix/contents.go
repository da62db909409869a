package fix

import (
	"fmt"

	"github.com/driftvet/driftvet/internal/textfile"
)

// Contents returns, by path, the bytes that the plan's edits would leave in
// each file, for a caller that has them written. It changes nothing.
func (p *Plan) Contents() (map[string][]byte, error) {
	contents := map[string][]byte{}
	for _, f := range p.files {
		wanted := f.wanted()
		if len(wanted) == 0 {
			continue
		}
		src, splices, err := p.read(f, wanted)
		if err == nil {
			contents[f.path], err = textfile.Encode(textfile.Spliced(src.text, 0, len(src.text), splices), src.raw)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.path, err)
		}
	}
	return contents, nil
}
