//go:build !unix

package load

func ownUsage() reading { return reading{} }

func checkFileLimit(int) error { return nil }
