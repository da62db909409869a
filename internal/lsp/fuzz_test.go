package lsp

import (
	"bufio"
	"fmt"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

// FuzzCodec wants the message that follows any body to be read, and no stream to cause a panic.
func FuzzCodec(f *testing.F) {
	f.Add(`{"jsonrpc": "2.0", "id": 1, "method": "a", "params": {"b": [null]}}`)
	f.Add("Content-Length: 2\r\nContent-Type: a\r\n\r\n{}")
	f.Add("Content-Length: 99999999999\r\n\r\n[")
	f.Fuzz(func(t *testing.T, text string) {
		var request jsonrpc2.Request
		_ = codec{}.ReadObject(bufio.NewReader(strings.NewReader(text)), &request)

		frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
		stream := bufio.NewReader(strings.NewReader(frame(text) + frame(`{"method": "next"}`)))
		for range 2 {
			if err := (codec{}).ReadObject(stream, &request); err != nil {
				t.Fatal(err)
			}
		}
		if request.Method != "next" {
			t.Fatalf("the second message is %+v", request)
		}
	})
}
