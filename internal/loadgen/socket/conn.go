package socket

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
)

// The parts of a frame's first two bytes, from RFC 6455.
const (
	finalBit   = 0x80
	opcodeBits = 0x0f
	maskedBit  = 0x80
	length16   = 126
	length64   = 127

	opText  = 0x1
	opClose = 0x8
	opPing  = 0x9
	opPong  = 0xa
)

// Handler receives one connection's events. It is called with the set's lock held.
type Handler interface {
	// OnMessage is given a message, which is valid only during the call.
	OnMessage(message []byte)
	// OnDisconnect is called once if the connection ends other than by [Conn.Close].
	OnDisconnect(why error)
}

// CloseError is the server's close frame.
type CloseError struct {
	Code   int
	Reason string
}

func (e *CloseError) Error() string { return fmt.Sprintf("closed with %d, %s", e.Code, e.Reason) }

// transport carries a connection's bytes.
type transport interface {
	// write sends all of p, or breaks the connection so that its reader reports the failure.
	write(p []byte)
	close()
}

// Conn is a WebSocket. Once it is in a set, its methods need the set's lock.
type Conn struct {
	transport transport
	handler   Handler
	closed    bool
	partial   []byte // the start of an incomplete frame
	fragments []byte // the start of a fragmented message
	out       []byte
}

// Send writes a text message of under 64 KiB. A failure reaches the handler later.
func (c *Conn) Send(message []byte) { c.send(opText, message) }

// Close drops the connection with no close frame, as a lost network does.
func (c *Conn) Close() {
	if !c.closed {
		c.closed = true
		c.transport.close()
	}
}

func (c *Conn) send(opcode byte, payload []byte) {
	if c.closed {
		return
	}
	out := c.out[:0]
	out = append(out, finalBit|opcode)
	if len(payload) < length16 {
		out = append(out, maskedBit|byte(len(payload)))
	} else {
		out = binary.BigEndian.AppendUint16(append(out, maskedBit|length16), uint16(len(payload)))
	}
	var mask [4]byte
	binary.BigEndian.PutUint32(mask[:], rand.Uint32())
	out = append(out, mask[:]...)
	for i, b := range payload {
		out = append(out, b^mask[i&3])
	}
	c.out = out
	c.transport.write(out)
}

func (c *Conn) fail(why error) {
	if !c.closed {
		c.Close()
		c.handler.OnDisconnect(why)
	}
}

// receive parses the next bytes from the server, which need not align with frames.
func (c *Conn) receive(data []byte) {
	if len(c.partial) > 0 {
		c.partial = append(c.partial, data...)
		data = c.partial
	}
	for !c.closed {
		payload, rest, whole := cutFrame(data)
		if !whole {
			break
		}
		c.receiveFrame(data[0], payload)
		data = rest
	}
	c.partial = append(c.partial[:0], data...)
}

func (c *Conn) receiveFrame(first byte, payload []byte) {
	switch opcode := first & opcodeBits; {
	case opcode == opPong:
	case opcode == opPing:
		c.send(opPong, payload)
	case opcode == opClose:
		c.send(opClose, payload)
		closing := &CloseError{}
		if len(payload) >= 2 {
			closing.Code, closing.Reason = int(binary.BigEndian.Uint16(payload)), string(payload[2:])
		}
		c.fail(closing)
	case first&finalBit == 0:
		c.fragments = append(c.fragments, payload...)
	case c.fragments != nil:
		message := c.fragments
		c.fragments = nil
		c.handler.OnMessage(append(message, payload...))
	default:
		c.handler.OnMessage(payload)
	}
}

// cutFrame splits data after its first frame, if all of that is there.
func cutFrame(data []byte) (payload, rest []byte, whole bool) {
	if len(data) < 2 {
		return nil, nil, false
	}
	size, body := uint64(data[1]), data[2:]
	switch {
	case size < length16:
	case size == length16 && len(body) >= 2:
		size, body = uint64(binary.BigEndian.Uint16(body)), body[2:]
	case size == length64 && len(body) >= 8:
		size, body = binary.BigEndian.Uint64(body), body[8:]
	default:
		size = math.MaxUint64
	}
	if size > uint64(len(body)) {
		return nil, nil, false
	}
	return body[:size], body[size:], true
}
