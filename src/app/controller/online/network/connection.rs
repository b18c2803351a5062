//! One connection: a stream of lines in each direction.

use std::time::{Duration, Instant, SystemTime};

use iroh::endpoint::Connection;
use n0_future::StreamExt;
use tokio::{select, sync::mpsc, time::timeout};
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};
use wuzi_core::online::{LONGEST_PACKET, Objection, Packet, Refusal, Throttle};

use super::{News, Tell, endpoint::key_of};

/// For the last packets to arrive.
pub const PARTING_TIME: Duration = Duration::from_millis(700);
/// A write waits only if the other side leaves no room for it.
const WRITING_TIME: Duration = Duration::from_secs(5);

/// Ends when the connection is lost, the other side is objected to, or the outbox is dropped.
pub async fn converse(connection: Connection, mut outbox: mpsc::Receiver<Packet>, tell: Tell) {
    let Ok(Ok(mut stream)) = timeout(WRITING_TIME, connection.open_uni()).await else { return };
    let line = |packet: Packet| packet.encode() + "\n";
    let speak = async {
        while let Some(packet) = outbox.recv().await
            && let Ok(Ok(())) =
                timeout(WRITING_TIME, stream.write_all(line(packet).as_bytes())).await
        {}
    };
    let objection = select! {
        () = speak => None,
        () = watch_route(&connection, &tell) => None,
        objection = listen(&connection, &tell) => objection,
    };
    objection.inspect(|&it| tell(News::Objected(key_of(connection.remote_id()), it)));
    let part = async {
        if objection.is_some() {
            // It also carries this side's version.
            let refusal = line(Packet::Refuse { reason: Refusal::Objection });
            stream.write_all(refusal.as_bytes()).await.ok();
        }
        stream.finish().ok();
        // The other side closes when it has read to the end.
        connection.closed().await;
    };
    if objection.is_some() || outbox.is_closed() {
        timeout(PARTING_TIME, part).await.ok();
    }
    connection.close(0u8.into(), b"");
}

async fn listen(connection: &Connection, tell: &Tell) -> Option<Objection> {
    let codec = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), LONGEST_PACKET);
    let mut lines = FramedRead::new(connection.accept_uni().await.ok()?, codec);
    let mut throttle = Throttle::new(Instant::now());
    loop {
        let packet = match lines.next().await? {
            Ok(line) => throttle.admit(Instant::now()).and_then(|()| Packet::decode(&line)),
            Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => Err(Objection::TooLong),
            Err(AnyDelimiterCodecError::Io(_)) => return None,
        };
        match packet {
            Ok(it) => {
                tell(News::Heard(key_of(connection.remote_id()), it.into(), SystemTime::now()))
            }
            Err(objection) => return Some(objection),
        }
    }
}

async fn watch_route(connection: &Connection, tell: &Tell) {
    let mut changes = connection.paths_stream();
    while let Some(paths) = changes.next().await {
        if let Some(path) = paths.iter().find(|path| path.is_selected()) {
            tell(News::Routed { key: key_of(connection.remote_id()), is_relayed: path.is_relay() });
        }
    }
    // What has arrived is still to be read.
    std::future::pending().await
}
