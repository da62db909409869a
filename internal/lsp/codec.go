package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

	"github.com/sourcegraph/jsonrpc2"
)

// longestMessage bounds memory, since a message is copied several times as it is decoded.
const longestMessage = 64 << 20

// endSize is how much is kept of each end of a message that is passed over.
const endSize = 4096

// methodUnread is the notification that a [codec] makes in place of a message that it cannot take.
const methodUnread = "$/driftvet/unread"

// An unreadMessage is the params of such a notification.
type unreadMessage struct {
	Why string
	// Ends holds the start and the end of the message, where the URI of a document stands.
	Ends string
}

// A codec reads messages as the library's does, but passes over one that is too long
// or is not JSON-RPC. One huge file in the editor must not end the service for the others.
type codec struct{ jsonrpc2.VSCodeObjectCodec }

func (codec) ReadObject(stream *bufio.Reader, into any) error {
	header, err := textproto.NewReader(stream).ReadMIMEHeader()
	if err != nil {
		return err
	}
	size, err := strconv.ParseUint(header.Get("Content-Length"), 10, 63)
	if err != nil {
		return fmt.Errorf("Content-Length: %w", err)
	}
	if size > longestMessage {
		ends, err := readEnds(stream, int64(size))
		if err != nil {
			return err
		}
		return standIn(into, fmt.Sprintf("it is larger than %d MiB, the limit for a message", longestMessage>>20), ends)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(stream, body); err != nil {
		return err
	}
	if err := json.Unmarshal(body, into); err != nil {
		return standIn(into, err.Error(), body[:min(len(body), endSize)])
	}
	return nil
}

func readEnds(stream io.Reader, size int64) ([]byte, error) {
	ends := make([]byte, 2*endSize)
	if _, err := io.ReadFull(stream, ends[:endSize]); err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, stream, size-2*endSize); err != nil {
		return nil, err
	}
	_, err := io.ReadFull(stream, ends[endSize:])
	return ends, err
}

// standIn decodes a notification of [methodUnread] in place of a message.
func standIn(into any, why string, ends []byte) error {
	notification, err := json.Marshal(map[string]any{
		"jsonrpc": "2.0",
		"method":  methodUnread,
		"params":  unreadMessage{Why: why, Ends: string(ends)},
	})
	if err != nil {
		return err
	}
	return json.Unmarshal(notification, into)
}
