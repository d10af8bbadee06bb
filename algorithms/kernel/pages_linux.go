package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate asks for huge pages behind a large slice. Faulting in small ones can take longer than the arithmetic.
func allocate[T Element](length int) []T {
	const large = 4 << 20
	values := make([]T, length)
	if size := length * sizeOf[T](); size >= large {
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size)
		toPage := int(-uintptr(unsafe.Pointer(&bytes[0])) % uintptr(unix.Getpagesize()))
		_ = unix.Madvise(bytes[toPage:], unix.MADV_HUGEPAGE) // it is only advice
	}
	return values
}
