package wire

import "slices"

// WithTopic returns a copy of a live socket's message that names its topic as one client spelt it.
func WithTopic(message []byte, topic string) []byte {
	return slices.Concat(message[:len(message)-1], []byte(`,"topic":`), Encode(topic), []byte("}"))
}
