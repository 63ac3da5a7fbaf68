//! Chooses the one encoding of a file.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding that a file's start states: by a mark, by the zero halves of UTF-16, or as XML does.
pub fn declared(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(1024)];
    let zeros = |half: usize| head.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    match (Encoding::for_bom(head), zeros(0) * 4 > head.len(), zeros(1) * 4 > head.len()) {
        (Some((marked, _)), ..) => Some(marked),
        (_, true, false) => Some(UTF_16BE),
        (_, false, true) => Some(UTF_16LE),
        _ => {
            let declaration = head.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
            let label = declaration.split(|byte| b"\"'".contains(byte)).find_map(Encoding::for_label)?;
            (label.is_ascii_compatible() && label != UTF_8).then_some(label)
        }
    }
}

/// The encoding of a file, or `None` while these bytes of it leave that open.
pub fn choose(bytes: &[u8], declared: Option<&'static Encoding>) -> Option<&'static Encoding> {
    // UTF-8 is often declared as Latin-1, so that declaration alone is not believed.
    if declared.is_some_and(|it| it != WINDOWS_1252) || bytes.is_ascii() {
        return declared.filter(|&it| it != WINDOWS_1252);
    } else if str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none()) {
        return Some(UTF_8);
    }
    // Latin-1's no-break spaces, used for floor, are no language, and would be taken for Chinese or Russian.
    let has_words = |line: &&[u8]| line.iter().any(|&byte| !byte.is_ascii() && byte != 0xA0);
    let (lines, mut detector) = (bytes.split_inclusive(|&byte| byte == b'\n'), EncodingDetector::new());
    lines.filter(has_words).for_each(|line| _ = detector.feed(line, false));
    declared.or(Some(detector.guess(None, false)))
}
