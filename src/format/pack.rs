//! The packed sections of a map: Base64 over blocks that are compressed one by one.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::ini::Section;

const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// How the blocks of a section are compressed.
#[derive(Clone, Copy, Debug)]
pub enum Codec {
    /// LZO1X, for the tiles.
    Lzo,
    /// Westwood's own, for the overlays.
    Lcw,
}

/// The data of a section. `None` if it is damaged, or longer than `limit` bytes.
pub fn unpack(section: Section<'_>, codec: Codec, limit: usize) -> Option<Vec<u8>> {
    let text: String = section.entries().map(|line| line.value).collect();
    unpack_blocks(&BASE_64.decode(text).ok()?, codec, limit)
}

/// Each block begins with its packed and its unpacked size.
pub fn unpack_blocks(mut packed: &[u8], codec: Codec, limit: usize) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    while packed.len() >= 4 {
        let packed_size = take_word(&mut packed)?;
        let size = take_word(&mut packed)?;
        let block = packed.split_off(..packed_size)?;
        let start = data.len();
        if start + size > limit {
            return None;
        }
        data.resize(start + size, 0);
        let written = match codec {
            Codec::Lzo => lzokay::decompress::decompress(block, &mut data[start..]).ok()?,
            Codec::Lcw => expand_lcw(block, &mut data[start..])?,
        };
        if written != size {
            return None;
        }
    }
    Some(data)
}

fn take_byte(input: &mut &[u8]) -> Option<u8> {
    input.split_off_first().copied()
}

fn take_word(input: &mut &[u8]) -> Option<usize> {
    Some(usize::from(u16::from_le_bytes([take_byte(input)?, take_byte(input)?])))
}

/// Gives how many bytes it wrote.
fn expand_lcw(mut input: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut end: usize = 0;
    while let Some(command) = take_byte(&mut input) {
        let low_bits = usize::from(command & 63);
        end += match command {
            0x00..=0x7F => {
                let distance =
                    usize::from(command & 15) * 256 + usize::from(take_byte(&mut input)?);
                repeat(output, end.checked_sub(distance)?, end, usize::from(command >> 4) + 3)?
            }
            0x80 => break,
            0x81..=0xBF => {
                output.get_mut(end..end + low_bits)?.copy_from_slice(input.split_off(..low_bits)?);
                low_bits
            }
            0xC0..=0xFD => repeat(output, take_word(&mut input)?, end, low_bits + 3)?,
            0xFE => {
                let count = take_word(&mut input)?;
                output.get_mut(end..end + count)?.fill(take_byte(&mut input)?);
                count
            }
            0xFF => {
                let count = take_word(&mut input)?;
                repeat(output, take_word(&mut input)?, end, count)?
            }
        };
    }
    Some(end)
}

/// Byte by byte, since the two stretches may overlap. Gives `count`.
fn repeat(output: &mut [u8], from: usize, to: usize, count: usize) -> Option<usize> {
    for offset in 0..count {
        *output.get_mut(to + offset)? = *output.get(from + offset)?;
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(commands: &[u8], size: u8) -> Vec<u8> {
        [&[commands.len() as u8, 0, size, 0], commands].concat()
    }

    #[test]
    fn every_command_of_lcw() {
        let commands = [0x82, 1, 2, 0x00, 2, 0xFE, 2, 0, 9, 0xC0, 0, 0, 0xFF, 2, 0, 5, 0, 0x80];
        let data = unpack_blocks(&block(&commands, 12), Codec::Lcw, 99);
        assert_eq!(data, Some(vec![1, 2, 1, 2, 1, 9, 9, 1, 2, 1, 9, 9]));
    }

    #[test]
    fn damage_and_excess_give_nothing() {
        assert_eq!(unpack_blocks(&block(&[0x00, 5], 3), Codec::Lcw, 99), None);
        assert_eq!(unpack_blocks(&block(&[0xFE, 9, 0, 1], 3), Codec::Lcw, 99), None);
        assert_eq!(unpack_blocks(&block(&[0xFE, 9, 0, 1], 9), Codec::Lcw, 8), None);
    }
}
