//! Keeping a program off the network.

use std::{env::consts::ARCH, io, os::unix::process::CommandExt, process::Command};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// The program, and whatever it starts, can open no socket of any kind. One to the session bus
/// would let it ask Flatpak for a new process that has the network.
pub fn deny_sockets(command: &mut Command) -> io::Result<()> {
    // A ring can open sockets too.
    let calls = [libc::SYS_socket, libc::SYS_io_uring_setup].map(|call| (call, Vec::new()));
    let denial = SeccompAction::Errno(libc::EACCES as u32);
    let filter = ARCH
        .try_into()
        .and_then(|arch| SeccompFilter::new(calls.into(), SeccompAction::Allow, denial, arch))
        .and_then(BpfProgram::try_from)
        .map_err(io::Error::other)?;
    let apply = move || seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error());
    // SAFETY: between fork and exec this makes two system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(apply) };
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn neither_a_program_nor_its_child_reaches_a_port_that_is_open_to_others() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let mut command = Command::new("bash");
        command.args(["-c", &format!("echo started; bash -c ': >/dev/tcp/127.0.0.1/{port}'")]);
        assert!(command.output().unwrap().status.success());

        deny_sockets(&mut command).unwrap();
        let denied = command.output().unwrap();
        assert_eq!((denied.status.success(), &denied.stdout[..]), (false, &b"started\n"[..]));
    }
}
