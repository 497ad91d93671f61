//! Reads an ELF file, and lays it out as a loader would, so that code finds its tables and functions by offset.

use std::fmt::Display;

use object::elf::{self, FileHeader64, SectionHeader64};
use object::read::elf::{FileHeader, Rel, Rela, SectionHeader, SectionTable, Sym, SymbolTable};
use object::{LittleEndian as LE, SectionIndex, SymbolIndex};
use rdna_recomp_abi::Fault;

use crate::bytes::array;

type Header = FileHeader64<LE>;

/// Twenty times the largest code object of ROCm's libraries that was tried.
const MAX_IMAGE_BYTES: u64 = 256 << 20;
/// The hardware starts a program only at a multiple of this.
const CODE_ALIGNMENT: u64 = 256;
const MAX_SYMBOL_BYTES: usize = 1 << 14;
const SHN_AMDGPU_LDS: u16 = 0xff00;

mod relocation {
    pub const NONE: u32 = 0;
    pub const ABS64: u32 = 3;
    pub const REL32: u32 = 4;
    pub const REL64: u32 = 5;
    pub const REL32_LO: u32 = 10;
    pub const REL32_HI: u32 = 11;
    pub const RELATIVE64: u32 = 13;
}

pub(super) fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(&elf::ELFMAG)
}

pub(super) fn damaged(problem: impl Display) -> Fault {
    Fault::invalid(format!("the ELF file is damaged: {problem}"))
}

pub(super) struct File<'a> {
    bytes: &'a [u8],
    pub header: &'a Header,
    sections: SectionTable<'a, Header>,
}

/// A defined symbol, placed in the [`Image`].
pub(super) struct Symbol<'a> {
    pub name: &'a [u8],
    pub offset: usize,
    pub size: usize,
    pub is_function: bool,
}

/// The file's code and data as they lie in memory.
pub(super) struct Image {
    pub bytes: Vec<u8>,
    /// The address that the file gives the first byte.
    base: u64,
    /// By section: what to add to one of its addresses to get an offset, if it is loaded.
    shifts: Vec<Option<u64>>,
    /// The extent of the first section of code.
    pub text: Option<(usize, usize)>,
    /// Whether it holds pointers, which are right only if it is loaded at address 0.
    pub has_pointers: bool,
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<File<'a>, Fault> {
        if matches!(bytes.get(4..6), Some([elf::ELFCLASS32, _] | [_, elf::ELFDATA2MSB])) {
            return Err(Fault::unsupported("this is a 32-bit or big-endian ELF file, so it holds no RDNA2 code"));
        }
        let header = Header::parse(bytes).map_err(damaged)?;
        Ok(File { bytes, header, sections: header.sections(LE, bytes).map_err(damaged)? })
    }

    pub fn section_named(&self, name: &[u8]) -> Result<Option<&'a [u8]>, Fault> {
        let section = self.sections.section_by_name(LE, name);
        section.map(|(_, section)| section.data(LE, self.bytes).map_err(damaged)).transpose()
    }

    /// The contents of the first note with this owner and type.
    pub fn note(&self, owner: &[u8], kind: u32) -> Result<Option<&'a [u8]>, Fault> {
        let Some(section) = self.sections.iter().find(|section| section.sh_type(LE) == elf::SHT_NOTE) else {
            return Ok(None);
        };
        let Some(mut notes) = section.notes(LE, self.bytes).map_err(damaged)? else { return Ok(None) };
        while let Some(note) = notes.next().map_err(damaged)? {
            if note.name() == owner && note.n_type(LE) == kind {
                return Ok(Some(note.desc()));
            }
        }
        Ok(None)
    }

    /// The symbols that lie in `image`, in order of offset.
    pub fn symbols(&self, image: &Image) -> Result<Vec<Symbol<'a>>, Fault> {
        let mut table = self.sections.symbols(LE, self.bytes, elf::SHT_SYMTAB).map_err(damaged)?;
        if table.is_empty() {
            table = self.sections.symbols(LE, self.bytes, elf::SHT_DYNSYM).map_err(damaged)?;
        }
        let mut symbols = Vec::new();
        for (index, symbol) in table.enumerate() {
            let Some(offset) = image.place_symbol(&table, index)?.filter(|&at| at < image.bytes.len() as u64) else {
                continue;
            };
            let name = table.symbol_name(LE, symbol).map_err(damaged)?;
            if name.len() > MAX_SYMBOL_BYTES {
                return Err(Fault::limit(format!("a symbol's name is longer than {MAX_SYMBOL_BYTES} bytes")));
            }
            let size = symbol.st_size(LE).min(image.bytes.len() as u64 - offset) as usize;
            symbols.push(Symbol {
                name,
                offset: offset as usize,
                size,
                is_function: symbol.st_type() == elf::STT_FUNC,
            });
        }
        symbols.sort_by_key(|symbol| symbol.offset);
        Ok(symbols)
    }

    pub fn load(&self) -> Result<Image, Fault> {
        let is_loaded = |section: &SectionHeader64<LE>| {
            section.sh_flags(LE) & u64::from(elf::SHF_ALLOC) != 0
                && matches!(section.sh_type(LE), elf::SHT_PROGBITS | elf::SHT_NOBITS)
        };
        let is_linked = self.header.e_type(LE) != elf::ET_REL;
        let lowest = self.sections.iter().filter(|it| is_linked && is_loaded(it)).map(|it| it.sh_addr(LE)).min();
        let base = lowest.unwrap_or(0) / CODE_ALIGNMENT * CODE_ALIGNMENT;
        let shifts = vec![None; self.sections.len()];
        let mut image = Image { bytes: Vec::new(), base, shifts, text: None, has_pointers: false };
        let mut loaded_bytes = 0u64;
        for (index, section) in self.sections.enumerate().filter(|(_, section)| is_loaded(section)) {
            let next_free = (image.bytes.len() as u64).next_multiple_of(CODE_ALIGNMENT);
            let start = if is_linked { section.sh_addr(LE) - base } else { next_free };
            let end = start.saturating_add(section.sh_size(LE));
            loaded_bytes = loaded_bytes.saturating_add(section.sh_size(LE));
            if end.max(loaded_bytes) > MAX_IMAGE_BYTES {
                return Err(Fault::limit(format!("the ELF file loads more than the limit of {MAX_IMAGE_BYTES} bytes")));
            }
            image.shifts[index.0] = Some(if is_linked { base.wrapping_neg() } else { start });
            let (start, end) = (start as usize, end as usize);
            image.bytes.resize(end.max(image.bytes.len()), 0);
            let data = section.data(LE, self.bytes).map_err(damaged)?;
            image.bytes[start..][..data.len()].copy_from_slice(data);
            if section.sh_flags(LE) & u64::from(elf::SHF_EXECINSTR) != 0 && start < end {
                image.text.get_or_insert((start, end));
            }
        }
        self.relocate(&mut image, is_linked)?;
        Ok(image)
    }

    fn relocate(&self, image: &mut Image, is_linked: bool) -> Result<(), Fault> {
        // Sections may overlap in a damaged file, and then hold more entries than it has room for.
        let mut room = self.bytes.len() as u64;
        let mut symbols = SymbolTable::default();
        for section in self.sections.iter().filter(|it| matches!(it.sh_type(LE), elf::SHT_REL | elf::SHT_RELA)) {
            let shift = match section.sh_info(LE) {
                0 if is_linked => Some(image.base.wrapping_neg()),
                _ if is_linked => None,
                target => image.shifts.get(target as usize).copied().flatten(),
            };
            let Some(shift) = shift else { continue };
            room = room.checked_sub(section.sh_size(LE)).ok_or_else(|| damaged("its relocations overlap"))?;
            if symbols.section() != section.link(LE) {
                symbols = self.sections.symbol_table_by_index(LE, self.bytes, section.link(LE)).map_err(damaged)?;
            }
            for entry in section.rela(LE, self.bytes).map_err(damaged)?.map_or(&[][..], |(entries, _)| entries) {
                let (place, addend) = (entry.r_offset(LE).wrapping_add(shift), Some(entry.r_addend(LE)));
                image.apply(entry.r_type(LE, false), place, &symbols, entry.r_sym(LE, false), addend)?;
            }
            for entry in section.rel(LE, self.bytes).map_err(damaged)?.map_or(&[][..], |(entries, _)| entries) {
                image.apply(
                    entry.r_type(LE),
                    entry.r_offset(LE).wrapping_add(shift),
                    &symbols,
                    entry.r_sym(LE),
                    None,
                )?;
            }
        }
        Ok(())
    }
}

impl Image {
    fn place_symbol(&self, table: &SymbolTable<'_, Header>, index: SymbolIndex) -> Result<Option<u64>, Fault> {
        let Ok(symbol) = table.symbol(index) else { return Ok(None) };
        let section = table.symbol_section(LE, symbol, index).map_err(damaged)?;
        let shift = section.and_then(|SectionIndex(section)| *self.shifts.get(section)?);
        Ok(shift.map(|shift| symbol.st_value(LE).wrapping_add(shift)))
    }

    /// Applies one relocation. With no `addend`, it is what the place holds.
    fn apply(
        &mut self,
        kind: u32,
        place: u64,
        table: &SymbolTable<'_, Header>,
        symbol: u32,
        addend: Option<i64>,
    ) -> Result<(), Fault> {
        use relocation::*;
        let index = SymbolIndex(symbol as usize);
        let unlinked = || {
            let symbol = table.symbol(index).ok();
            let name =
                String::from_utf8_lossy(symbol.and_then(|it| table.symbol_name(LE, it).ok()).unwrap_or_default());
            let place =
                if symbol.is_some_and(|it| it.st_shndx(LE) == SHN_AMDGPU_LDS) { "LDS symbol" } else { "symbol" };
            Fault::unsupported(format!("the ELF file needs a linker for its {place} {name:?} (relocation type {kind})"))
        };
        let width = match kind {
            NONE => return Ok(()),
            REL32 | REL32_LO | REL32_HI => 4,
            ABS64 | REL64 | RELATIVE64 => 8,
            _ => return Err(unlinked()),
        };
        let target = match kind {
            RELATIVE64 => self.base.wrapping_neg(),
            _ => self.place_symbol(table, index)?.ok_or_else(unlinked)?,
        };
        let field = usize::try_from(place).ok().and_then(|place| self.bytes.get_mut(place..)?.get_mut(..width));
        let field = field.ok_or_else(|| damaged("a relocation lies outside its sections"))?;
        let held =
            || array(field, 0).map(i64::from_le_bytes).or(array(field, 0).map(|it| i32::from_le_bytes(it).into()));
        let address = target.wrapping_add_signed(addend.or_else(held).unwrap_or(0));
        let value = match kind {
            ABS64 | RELATIVE64 => address,
            REL32_HI => address.wrapping_sub(place) >> 32,
            _ => address.wrapping_sub(place),
        };
        self.has_pointers |= matches!(kind, ABS64 | RELATIVE64);
        field.copy_from_slice(&value.to_le_bytes()[..width]);
        Ok(())
    }
}
