//go:build !linux

package kernel

func allocate[T Element](length int) []T { return make([]T, length) }
