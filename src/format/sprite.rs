//! SHP sprites and their palettes, and as much of voxel files as tells whether they are whole.

/// The game's largest sprites are well below this, in pixels each way.
const LONGEST_SIDE: usize = 2048;
const HEADER_LENGTH: usize = 8;
const FRAME_RECORD_LENGTH: usize = 24;
const COMPRESSED_FLAG: usize = 2;
const PALETTE_LENGTH: usize = 768;

/// Why a file is no picture. It prints as a phrase that can follow the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its words")]
pub enum SpriteFault {
    #[error("is no sprite of this game")]
    OtherFormat,
    #[error("is cut short")]
    CutShort,
    #[error("has no such frame, or an empty one")]
    NoFrame,
    #[error("has a frame of more than {LONGEST_SIDE} pixels a side")]
    TooLarge,
}

/// One picture of a sprite, without the empty canvas around it.
#[derive(Debug, PartialEq)]
pub struct Frame {
    /// From the canvas's left edge, in pixels.
    pub left: usize,
    /// From its top.
    pub top: usize,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Positions in a palette, row by row from the top. 0 is transparent.
    pub indices: Vec<u8>,
}

fn bytes_at(bytes: &[u8], start: usize, length: usize) -> Result<&[u8], SpriteFault> {
    let rest = bytes.get(start..).ok_or(SpriteFault::CutShort)?;
    rest.get(..length).ok_or(SpriteFault::CutShort)
}

fn u16_at(bytes: &[u8], start: usize) -> Result<usize, SpriteFault> {
    let number = bytes_at(bytes, start, 2)?;
    Ok(u16::from_le_bytes([number[0], number[1]]).into())
}

fn u32_at(bytes: &[u8], start: usize) -> Result<usize, SpriteFault> {
    Ok(u16_at(bytes, start)? | (u16_at(bytes, start + 2)? << 16))
}

/// A zero is followed by a count of transparent pixels. Rows often run over, and are cut.
fn unpack_row(packed: &[u8], row: &mut [u8]) {
    let mut packed = packed.iter();
    let mut column = 0;
    while column < row.len()
        && let Some(&index) = packed.next()
    {
        if index == 0 {
            column += usize::from(packed.next().copied().unwrap_or(0));
        } else {
            row[column] = index;
            column += 1;
        }
    }
}

impl Frame {
    /// One frame of an SHP file, counted from 0.
    pub fn read(sprite: &[u8], number: usize) -> Result<Frame, SpriteFault> {
        if u16_at(sprite, 0)? != 0 {
            return Err(SpriteFault::OtherFormat);
        }
        if number >= u16_at(sprite, 6)? {
            return Err(SpriteFault::NoFrame);
        }
        let record_start = HEADER_LENGTH + number * FRAME_RECORD_LENGTH;
        let record = bytes_at(sprite, record_start, FRAME_RECORD_LENGTH)?;
        let width = u16_at(record, 4)?;
        let height = u16_at(record, 6)?;
        let mut start = u32_at(record, 20)?;
        if start == 0 || width == 0 || height == 0 {
            return Err(SpriteFault::NoFrame);
        }
        if width > LONGEST_SIDE || height > LONGEST_SIDE {
            return Err(SpriteFault::TooLarge);
        }

        let mut indices = Vec::new();
        if u16_at(record, 8)? & COMPRESSED_FLAG == 0 {
            indices.extend(bytes_at(sprite, start, width * height)?);
        } else {
            for row in 0..height {
                // The length counts its own two bytes.
                let length = u16_at(sprite, start)?.max(2);
                indices.resize((row + 1) * width, 0);
                unpack_row(bytes_at(sprite, start + 2, length - 2)?, &mut indices[row * width..]);
                start += length;
            }
        }
        Ok(Frame { left: u16_at(record, 0)?, top: u16_at(record, 2)?, width, height, indices })
    }
}

/// Red, green and blue from 0 to 255, for each index of a frame.
pub struct Palette(pub [[u8; 3]; 256]);

impl Palette {
    /// A PAL file has six bits for each channel.
    pub fn read(bytes: &[u8]) -> Result<Palette, SpriteFault> {
        let (colors, _) = bytes_at(bytes, 0, PALETTE_LENGTH)?.as_chunks::<3>();
        Ok(Palette(std::array::from_fn(|index| colors[index].map(|channel| channel << 2))))
    }
}

/// Whether an HVA file has at least one frame.
pub fn has_voxel_frames(hva: &[u8]) -> bool {
    u32_at(hva, 16).is_ok_and(|frames| frames > 0)
}

/// Whether a VXL file is as long as its header says.
pub fn is_whole_voxel(vxl: &[u8]) -> bool {
    let mut length = 32;
    // The header counts the palettes, the layers, their descriptions and the body's bytes.
    for (count_at, bytes_each) in [(16, 770), (20, 28), (24, 92), (28, 1)] {
        let Ok(count) = u32_at(vxl, count_at) else { return false };
        length += count as u64 * bytes_each;
    }
    length <= vxl.len() as u64
}
