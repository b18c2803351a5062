//! The games of a file one after another, without holding the file whole.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
    ops::ControlFlow,
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::{
    Assumed, Collection, Encoding, Format, Opened, encoding, explain, limits, renjunet, renlib,
};
use crate::message::Message;

const BLOCK: usize = 1 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub struct Streamed {
    pub opened: Result<Opened, Message>,
    /// Other names of Black and White, which the game has no place for.
    pub aliases: [String; 2],
}

impl From<Result<Opened, Message>> for Streamed {
    fn from(opened: Result<Opened, Message>) -> Self {
        Self { opened, aliases: Default::default() }
    }
}

/// Whether a file in a folder is worth reading.
pub fn is_named_as_games(path: &Path) -> bool {
    let is_xml = |it: &std::ffi::OsStr| {
        ["rif", "xml", "gz"].iter().any(|known| it.eq_ignore_ascii_case(known))
    };
    Format::named_by(path).is_some() || path.extension().is_some_and(is_xml)
}

/// Gives each record with the share of the file that has been read, until `each` breaks. The file
/// may be gzipped. After an error, the records that came before it still hold.
pub fn read_each(
    path: &Path,
    assumed: Assumed,
    each: &mut dyn FnMut(Streamed, f64) -> ControlFlow<()>,
) -> Result<(), Message> {
    let file = &rewindable(path).map_err(explain)?;
    let length = file.metadata().map_err(explain)?.len();
    limits::check_file_size(length as usize)?;
    let each = &mut |record| {
        each(record, { file }.stream_position().unwrap_or_default() as f64 / length as f64)
    };
    let is_gzipped = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let named = Format::named_by(&if is_gzipped { path.with_extension("") } else { path.into() });
    let mut head = Vec::new();
    let read = contents(file)?.take(BLOCK as u64).read_to_end(&mut head);
    if renlib::recognise(&head, named).is_some() {
        let library = Collection::read(contents(file)?, named, assumed)?;
        _ = each(library.game(0).into());
        return Ok(());
    }
    if head.is_empty() {
        read.map_err(explain)?;
    }
    let encoding = assumed.encoding.map_or_else(|| guess_encoding(file), Ok)?;
    let text = || {
        let mut builder = DecodeReaderBytesBuilder::new();
        let decoded = builder.encoding(Some(encoding)).bom_override(true).build(contents(file)?);
        Ok::<_, Message>(BufReader::new(decoded))
    };
    if renjunet::recognise(&encoding.decode(&head).0) {
        let lists = renjunet::Lists::read(text()?);
        return lists.read_games(text()?, assumed, each);
    }
    read_blocks(text()?, encoding, assumed, each)
}

/// A block's last game may go on in the next, so it waits for that.
fn read_blocks(
    mut input: impl BufRead,
    encoding: &'static Encoding,
    assumed: Assumed,
    each: &mut dyn FnMut(Streamed) -> ControlFlow<()>,
) -> Result<(), Message> {
    let (mut waiting, mut total) = (String::new(), 0);
    loop {
        let (mut block, wanted) = (Vec::new(), BLOCK.max(waiting.len()));
        let read = input.by_ref().take(wanted as u64).read_to_end(&mut block);
        // Up to a whole character.
        while let Some(&[byte @ 0x80..0xc0, ..]) = input.fill_buf().ok().filter(|_| read.is_ok()) {
            block.push(byte);
            input.consume(1);
        }
        total += block.len();
        limits::check_file_size(total)?;
        waiting += &String::from_utf8_lossy(&block);
        let (games, is_last) =
            (Collection::of_text(waiting, encoding, assumed)?, block.len() < wanted);
        let whole = games.game_count() - usize::from(!is_last || read.is_err());
        if (0..whole).try_for_each(|index| each(games.game(index).into())).is_break() || is_last {
            return read.map(drop).map_err(explain);
        }
        waiting = games.into_last_game();
    }
}

/// It is read more than once, which a pipe cannot be.
fn rewindable(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if file.metadata()?.is_file() {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut file.take(limits::FILE_BYTES as u64 + 1), &mut copy)?;
    Ok(copy)
}

/// From the start, and to just past the limit on files.
fn contents(mut file: &File) -> Result<impl Read, Message> {
    file.rewind().map_err(explain)?;
    let mut input = BufReader::new(file);
    let unpacked: Box<dyn Read> = match input.fill_buf().map_err(explain)?.starts_with(&GZIP_MAGIC)
    {
        true => Box::new(MultiGzDecoder::new(input)),
        false => Box::new(input),
    };
    Ok(unpacked.take(limits::FILE_BYTES as u64 + 1))
}

/// The first text that is not ASCII may lie far in.
fn guess_encoding(file: &File) -> Result<&'static Encoding, Message> {
    let (mut input, mut sample) = (contents(file)?, Vec::new());
    let mut read = |sample: &mut Vec<u8>| {
        input.by_ref().take(encoding::SAMPLE as u64 + 1).read_to_end(sample).is_ok_and(|it| it > 0)
    };
    while read(&mut sample) && sample.is_ascii() {
        sample.clear();
    }
    read(&mut sample);
    Ok(encoding::guess(&sample))
}
