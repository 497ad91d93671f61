//! The stored form of an [`Input`], which later versions will go on reading. All numbers are little-endian.
//!
//! ```text
//! "RDNI" | version (4) | target, stage, wave size, has a back half (1 each; 0 for none) | entry (4)
//! code, back and user-data addresses (8 each)
//! lists, each after its count (4): user data, (register's dword address, value) pairs, code bytes, back bytes
//! checksum of all that (16)
//! ```
//!
//! Before a register of which only some fields were given comes a pair of [`GIVEN_BITS`] and the bits of those.

use rdna_recomp_abi::Fault;
use rdna_recomp_state::{Register, Space, Stage};
use twox_hash::XxHash3_128;

use crate::bytes::{Reader, dwords, pairs};
use crate::{Input, Result, Target};

const MAGIC: &[u8; 4] = b"RDNI";
const VERSION: u32 = 1;
/// No register has this address.
const GIVEN_BITS: u32 = 0;

impl Input {
    /// Bytes to keep beside those of [`Key::to_bytes`](crate::Key::to_bytes), so that the next run can compile at
    /// start-up all that this one used.
    ///
    /// ```
    /// # use rdna_recomp::Input;
    /// let input = Input::new(&0xbf81_0000_u32.to_le_bytes());
    /// assert_eq!(Input::from_bytes(&input.to_bytes()), Ok(input));
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let input = self.settled().0;
        let mut bytes = [*MAGIC, VERSION.to_le_bytes()].concat();
        let wave_size = input.wave_size.map_or(0, |lanes| lanes.min(u8::MAX.into()) as u8);
        bytes.extend([number(&Target::ALL, input.target), number(&Stage::ALL, input.stage), wave_size]);
        bytes.push(input.back.is_some().into());
        bytes.extend(input.entry.to_le_bytes());
        for address in [input.code_address, input.back_code_address, input.user_data_address] {
            bytes.extend(address.to_le_bytes());
        }
        let user_data: Vec<u8> = input.user_data.iter().flat_map(|word| word.to_le_bytes()).collect();
        let registers = input.registers.iter().flat_map(|(register, value)| {
            let given = !input.registers.open_bits(register);
            (given != u32::MAX).then_some([GIVEN_BITS, given]).into_iter().chain([[register.address(), value]])
        });
        let registers: Vec<u8> = registers.flatten().flat_map(u32::to_le_bytes).collect();
        let back = input.back.as_deref().unwrap_or_default();
        for (list, size) in [(&user_data[..], 4), (&registers, 8), (&input.code, 1), (back, 1)] {
            bytes.extend(((list.len() / size) as u32).to_le_bytes());
            bytes.extend(list);
        }
        bytes.extend(XxHash3_128::oneshot(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Input::to_bytes`] wrote.
    ///
    /// # Errors
    /// The bytes are damaged, or come from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Input> {
        let damaged = || Fault::invalid("the stored input is damaged");
        let (body, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let mut reader = Reader(body.strip_prefix(MAGIC).ok_or_else(|| Fault::invalid("this is no stored input"))?);
        let version = reader.array().map(u32::from_le_bytes).ok_or_else(damaged)?;
        if version != VERSION {
            let message = format!("the stored input has format version {version}, but this library reads {VERSION}");
            return Err(Fault::unsupported(message).into());
        }
        let is_whole = XxHash3_128::oneshot(body) == u128::from_le_bytes(*checksum);
        Ok(is_whole.then(|| read(&mut reader)).flatten().ok_or_else(damaged)?)
    }
}

/// The place of `choice` in `all`, from 1.
fn number<T: PartialEq>(all: &[T], choice: Option<T>) -> u8 {
    all.iter().position(|it| Some(it) == choice.as_ref()).map_or(0, |index| index as u8 + 1)
}

fn choice<T: Copy>(all: &[T], number: u8) -> Option<Option<T>> {
    number.checked_sub(1).map_or(Some(None), |index| all.get(usize::from(index)).copied().map(Some))
}

fn read(reader: &mut Reader<'_>) -> Option<Input> {
    let [target, stage, wave_size, has_back] = reader.array()?;
    let entry = u32::from_le_bytes(reader.array()?);
    let mut address = || reader.array().map(u64::from_le_bytes);
    let (code_address, back_code_address, user_data_address) = (address()?, address()?, address()?);
    let (user_data, registers, code, back) =
        (reader.counted(4)?, reader.counted(8)?, reader.counted(1)?, reader.counted(1)?);
    let mut input = Input {
        entry,
        back: (has_back != 0).then(|| back.into()),
        target: choice(&Target::ALL, target)?,
        stage: choice(&Stage::ALL, stage)?,
        wave_size: (wave_size != 0).then_some(wave_size.into()),
        user_data: dwords(user_data).collect(),
        code_address,
        back_code_address,
        user_data_address,
        ..Input::new(code)
    };
    let mut given = u32::MAX;
    for (address, value) in pairs(registers) {
        if address == GIVEN_BITS {
            given = value;
            continue;
        }
        let ((space, offset), bits) = (Space::of_address(address)?, std::mem::replace(&mut given, u32::MAX));
        Register::from_offset(space, offset).inspect(|&register| input.registers.set_bits(register, bits, value));
    }
    Some(input)
}
