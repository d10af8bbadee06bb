package localpg

import "syscall"

// dieWithParent asks for a fast shutdown when the thread that started the child ends.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }
