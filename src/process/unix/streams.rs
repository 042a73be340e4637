//! Hands a helper the two ends of a conversation. They go by a socket of their own, since the
//! buffered reads of the other would drop them.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

const SPACE: usize = rustix::cmsg_space!(ScmRights(2));

pub fn send(socket: impl AsFd, ends: [BorrowedFd; 2]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&ends));
    Ok(sendmsg(socket, &[IoSlice::new(b"!")], &mut control, SendFlags::empty()).map(drop)?)
}

pub fn receive(socket: impl AsFd) -> io::Result<[OwnedFd; 2]> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())?;
    let Some(RecvAncillaryMessage::ScmRights(ends)) = control.drain().next() else {
        return Err(io::Error::other("its streams did not arrive"));
    };
    let ends: Vec<OwnedFd> = ends.collect();
    ends.iter().try_for_each(|end| rustix::io::fcntl_setfd(end, rustix::io::FdFlags::CLOEXEC))?;
    ends.try_into().map_err(|_| io::Error::other("its streams did not arrive"))
}
