package textfile

import (
	"encoding/json"
	"errors"
)

// CheckJSON returns an error for a text that is not JSON, and the offset at which it goes wrong.
func CheckJSON(text []byte) (offset int, err error) {
	if json.Valid(text) {
		return 0, nil
	}
	err = json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = max(0, int(syntax.Offset)-1)
	}
	return offset, err
}
