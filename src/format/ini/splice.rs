//! Replacements of bytes, which can be taken back.

/// At `start` in the old bytes, `removed` gives way to `inserted`.
#[derive(Clone, Debug)]
pub struct Splice {
    pub(super) start: usize,
    pub(super) removed: Vec<u8>,
    pub(super) inserted: Vec<u8>,
}

impl Splice {
    /// The one splice that turns `old` into `new`.
    pub fn between(old: &[u8], new: &[u8]) -> Self {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[start..], &new[start..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Splice {
            start,
            removed: old[..old.len() - tail].to_vec(),
            inserted: new[..new.len() - tail].to_vec(),
        }
    }

    /// Whether it changes or removes one line, or adds one under it.
    pub fn is_about_one_line(&self) -> bool {
        let count = |bytes: &[u8]| bytes.split_inclusive(|&byte| byte == b'\n').count();
        count(&self.removed) == 1 && count(&self.inserted) <= 2
    }

    /// The splices that take the result of `splices` back.
    pub fn invert(splices: &[Splice]) -> Vec<Splice> {
        let mut shift = 0;
        let inverse = |Splice { start, removed, inserted }: &Splice| {
            let start = start.saturating_add_signed(shift);
            shift += inserted.len() as isize - removed.len() as isize;
            Splice { start, removed: inserted.clone(), inserted: removed.clone() }
        };
        splices.iter().map(inverse).collect()
    }
}

/// Applies ordered, disjoint splices to the bytes that they were made for.
pub fn splice(bytes: &[u8], splices: &[Splice]) -> Vec<u8> {
    let mut result = Vec::with_capacity(
        bytes.len() + splices.iter().map(|splice| splice.inserted.len()).sum::<usize>(),
    );
    let mut copied = 0;
    for Splice { start, removed, inserted } in splices {
        result.extend_from_slice(&bytes[copied..*start]);
        result.extend_from_slice(inserted);
        copied = start + removed.len();
    }
    result.extend_from_slice(&bytes[copied..]);
    result
}
