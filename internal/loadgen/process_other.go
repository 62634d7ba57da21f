//go:build !unix

package loadgen

func ownUsage() reading { return reading{} }

func checkFileLimit(int) error { return nil }
