package loadgen

import "bytes"

// Decoding each message would cost the generator more than the server spends on
// it, so fields are found by searching. That relies on JSON without spaces. A key
// cannot match inside a string, where its quotes would be escaped.

// afterKey returns what follows the first occurrence of key in message, or nil.
func afterKey(message []byte, key string) []byte {
	// A search is quickest when its first byte is rare, which a quote is not.
	for from := 0; ; {
		i := bytes.Index(message[from:], []byte(key[1:]))
		if i < 0 {
			return nil
		}
		from += i + 1
		if from > 1 && message[from-2] == '"' {
			return message[from+len(key)-2:]
		}
	}
}

// stringField returns the string that follows a key such as `"type":"`, up to any quote in it.
func stringField(message []byte, key string) []byte { return untilQuote(afterKey(message, key)) }

func untilQuote(data []byte) []byte { return data[:max(bytes.IndexByte(data, '"'), 0)] }

// intField returns the whole number that follows a key such as `"seq":`, or 0.
func intField(message []byte, key string) (n int64) {
	for _, digit := range afterKey(message, key) {
		if digit < '0' || digit > '9' {
			break
		}
		n = n*10 + int64(digit-'0')
	}
	return n
}
