//! Replacements of bytes, which can be taken back.

/// At `start` in the old bytes, `removed` gives way to `inserted`.
#[derive(Clone, Debug)]
pub struct Splice {
    pub(super) start: usize,
    pub(super) removed: Vec<u8>,
    pub(super) inserted: Vec<u8>,
}

/// How many bytes are alike before the first that differs.
fn common_length<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

fn line_count(bytes: &[u8]) -> usize {
    bytes.split_inclusive(|&byte| byte == b'\n').count()
}

impl Splice {
    /// The one splice that turns `old` into `new`.
    pub fn between(old: &[u8], new: &[u8]) -> Self {
        let start = common_length(old.iter(), new.iter());
        let old_rest = &old[start..];
        let new_rest = &new[start..];
        let tail = common_length(old_rest.iter().rev(), new_rest.iter().rev());
        Splice {
            start,
            removed: old_rest[..old_rest.len() - tail].to_vec(),
            inserted: new_rest[..new_rest.len() - tail].to_vec(),
        }
    }

    /// Whether it changes or removes one line, or adds one under it.
    pub fn is_about_one_line(&self) -> bool {
        line_count(&self.removed) == 1 && line_count(&self.inserted) <= 2
    }

    /// The splices that take the result of `splices` back.
    pub fn invert(splices: &[Splice]) -> Vec<Splice> {
        let mut inverted = Vec::with_capacity(splices.len());
        // How far the splices so far have moved what follows them.
        let mut shift = 0;
        for Splice { start, removed, inserted } in splices {
            inverted.push(Splice {
                start: start.saturating_add_signed(shift),
                removed: inserted.clone(),
                inserted: removed.clone(),
            });
            shift += inserted.len() as isize - removed.len() as isize;
        }
        inverted
    }
}

/// Applies ordered, disjoint splices to the bytes that they were made for.
pub fn splice(bytes: &[u8], splices: &[Splice]) -> Vec<u8> {
    let inserted_length: usize = splices.iter().map(|splice| splice.inserted.len()).sum();
    let mut result = Vec::with_capacity(bytes.len() + inserted_length);
    let mut copied = 0;
    for Splice { start, removed, inserted } in splices {
        result.extend_from_slice(&bytes[copied..*start]);
        result.extend_from_slice(inserted);
        copied = start + removed.len();
    }
    result.extend_from_slice(&bytes[copied..]);
    result
}
