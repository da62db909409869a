//go:build !linux

package memory

func addressSpace() uint64 { return Unlimited }
