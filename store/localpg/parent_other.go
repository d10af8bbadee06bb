//go:build !linux

package localpg

import "syscall"

// dieWithParent cannot be had here. The next start stops a leftover database instead.
func dieWithParent(*syscall.SysProcAttr) {}
