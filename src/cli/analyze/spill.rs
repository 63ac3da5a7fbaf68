//! What must be remembered of every level, in lists that move to a temporary file when they grow long.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

/// A growing buffer takes up to twice this.
const MAX_BYTES_IN_MEMORY: usize = 2 << 20;
/// Ids are hashed into this many lists.
const ID_LISTS: u64 = 1 << 16;

/// Linked lists of byte strings, by key. An item is the place of the next, its own length, and its bytes.
pub struct Lists {
    store: SpooledTempFile,
    /// The places of each list's first and last item.
    ends: BTreeMap<u64, (u64, u64)>,
}

/// Where each id was first seen: the file's place among the files, and the level.
#[derive(Default)]
pub struct Firsts(Lists);

impl Default for Lists {
    fn default() -> Self {
        Self { store: SpooledTempFile::new(MAX_BYTES_IN_MEMORY), ends: BTreeMap::new() }
    }
}

fn number(bytes: &[u8], index: usize) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[index])
}

impl Lists {
    pub fn push(&mut self, key: u64, bytes: &[u8]) -> io::Result<()> {
        let place = self.store.seek(SeekFrom::End(0))?;
        self.store.write_all(&[&[0; 8], &(bytes.len() as u64).to_le_bytes(), bytes].concat())?;
        let (_, last) = self.ends.entry(key).or_insert((place, place));
        if *last != place {
            self.store.seek(SeekFrom::Start(std::mem::replace(last, place)))?;
            self.store.write_all(&place.to_le_bytes())?;
        }
        Ok(())
    }

    /// Visits one list's items in the order pushed.
    fn visit(&mut self, key: u64, mut visit: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let (mut next, mut head, mut bytes) = (self.ends.get(&key).map(|ends| ends.0), [0; 16], Vec::new());
        while let Some(place) = next {
            self.store.seek(SeekFrom::Start(place))?;
            self.store.read_exact(&mut head)?;
            bytes.resize(number(&head, 1) as usize, 0);
            self.store.read_exact(&mut bytes)?;
            visit(&bytes)?;
            next = Some(number(&head, 0)).filter(|&next| next > 0);
        }
        Ok(())
    }

    /// Writes every item, by rising key.
    pub fn write(mut self, out: &mut impl Write) -> io::Result<()> {
        let keys: Vec<u64> = self.ends.keys().copied().collect();
        keys.into_iter().try_for_each(|key| self.visit(key, |bytes| out.write_all(bytes)))
    }
}

impl Firsts {
    /// The earlier level with this id, if there is one. Otherwise this one is remembered.
    pub fn before(&mut self, id: u64, (file, level): (usize, u64)) -> io::Result<Option<(usize, u64)>> {
        let mut first = None;
        self.0.visit(id % ID_LISTS, |item| {
            first = first.or((number(item, 0) == id).then(|| (number(item, 1) as usize, number(item, 2))));
            Ok(())
        })?;
        if first.is_none() {
            self.0.push(id % ID_LISTS, [id, file as u64, level].map(u64::to_le_bytes).as_flattened())?;
        }
        Ok(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_keep_their_order_after_they_leave_memory() {
        let (mut lists, mut written) = (Lists::default(), Vec::new());
        let item = |index: u8| vec![index; MAX_BYTES_IN_MEMORY / 4];
        (0..6).for_each(|index| lists.push(u64::from(2 - index % 3), &item(index)).unwrap());
        assert!(lists.store.is_rolled());
        lists.write(&mut written).unwrap();
        assert!(written == [2, 5, 1, 4, 0, 3].map(item).concat());
    }

    #[test]
    fn ids_of_one_list_are_told_apart() {
        let mut firsts = Firsts::default();
        let found = [(7, 1), (7 + ID_LISTS, 2), (7 + ID_LISTS, 3), (7, 4)]
            .map(|(id, level)| firsts.before(id, (0, level)).unwrap());
        assert_eq!(found, [None, None, Some((0, 2)), Some((0, 1))]);
    }
}
