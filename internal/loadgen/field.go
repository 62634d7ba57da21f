package loadgen

import "bytes"

// Decoding each message would cost the generator more than the server spends on
// it, so fields are found by searching. That relies on JSON without spaces. A key
// cannot match inside a string, where its quotes would be escaped.

// after returns what follows the first key in message, or nil.
func after(message []byte, key string) []byte {
	// A search is quickest when its first byte is rare, which a quote is not.
	for from := 0; ; {
		i := bytes.Index(message[from:], []byte(key[1:]))
		if i < 0 {
			return nil
		}
		if from += i + 1; from > 1 && message[from-2] == '"' {
			return message[from+len(key)-2:]
		}
	}
}

// text returns the string that follows a key such as `"type":"`, up to any quote in it.
func text(message []byte, key string) []byte { return untilQuote(after(message, key)) }

func untilQuote(data []byte) []byte { return data[:max(bytes.IndexByte(data, '"'), 0)] }

// number returns the whole number that follows a key such as `"seq":`, or 0.
func number(message []byte, key string) (n int64) {
	for _, digit := range after(message, key) {
		if digit < '0' || digit > '9' {
			break
		}
		n = n*10 + int64(digit-'0')
	}
	return n
}
