//! Host profiles.

use std::ffi::{CStr, c_char, c_void};

use ash::vk::{self, TaggedStructure};
use rdna_recomp::Host;
use rdna_recomp::vulkan::Describe;

use crate::boundary::{Result, array, create, destroy, given, put, report, text};
use crate::error::{RecompError, RecompStatus};

/// More than Vulkan has kinds of structure, so a longer chain is a loop.
const MAX_CHAIN: usize = 4096;

/// What a device can do.
pub struct RecompHost(pub(crate) Host);

/// A typical host: "desktop", "amd", "nvidia", "intel", or "minimal" for one with no optional feature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_host_create(
    preset: *const c_char,
    host: *mut *mut RecompHost,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(host, error, || {
            let name = text(preset, "preset")?;
            let unknown = || RecompError::argument(format!("{name:?} is none of {}", Host::PRESETS.join(", ")));
            Host::preset(name).map(RecompHost).ok_or_else(unknown)
        })
    }
}

/// The host that a Vulkan device is. Pass the VkDeviceCreateInfo that it was made with, and a filled
/// VkPhysicalDeviceProperties2 whose chain has at least VkPhysicalDeviceVulkan11Properties and
/// VkPhysicalDeviceVulkan12Properties, and the properties of the extensions that you enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_host_create_vulkan(
    device_create_info: *const c_void,
    properties2: *const c_void,
    host: *mut *mut RecompHost,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(host, error, || {
            let device = head::<vk::DeviceCreateInfo>(device_create_info, "device_create_info")?;
            head::<vk::PhysicalDeviceProperties2>(properties2, "properties2")?;
            let mut host = Host::minimal();
            host.subgroup_size = 0;
            describe_chain(properties2, &mut host)?;
            if host.subgroup_size == 0 {
                return Err(RecompError::argument("properties2 has no subgroup properties in its chain"));
            }
            describe_chain(device.p_next, &mut host)?;
            device.p_enabled_features.as_ref().into_iter().for_each(|features| features.describe(&mut host));
            let count = device.enabled_extension_count as usize;
            for &name in array(device.pp_enabled_extension_names, count, "ppEnabledExtensionNames")? {
                text(name, "an extension's name")?;
                CStr::from_ptr(name).describe(&mut host);
            }
            Ok(RecompHost(host))
        })
    }
}

/// The first structure of a chain, if it has the right `sType`.
unsafe fn head<'a, T: TaggedStructure>(pointer: *const c_void, name: &str) -> Result<&'a T> {
    if unsafe { array(pointer.cast::<vk::BaseInStructure>(), 1, name) }?[0].s_type != T::STRUCTURE_TYPE {
        return Err(RecompError::argument(format!("{name} has the wrong sType")));
    }
    Ok(unsafe { &*pointer.cast() })
}

unsafe fn describe_chain(mut next: *const c_void, host: &mut Host) -> Result<()> {
    for _ in 0..MAX_CHAIN {
        if next.is_null() {
            return Ok(());
        }
        let base = &unsafe { array(next.cast::<vk::BaseInStructure>(), 1, "a pNext") }?[0];
        macro_rules! describe {
            ($($structure:ident)*) => {
                $(if base.s_type == vk::$structure::STRUCTURE_TYPE {
                    unsafe { &*next.cast::<vk::$structure>() }.describe(host);
                })*
            };
        }
        rdna_recomp::described_structures!(describe);
        next = base.p_next.cast();
    }
    Err(RecompError::argument("a pNext chain does not end"))
}

/// Sets one fact by Vulkan's name for it: a feature ("shaderFloat16", "VK_SUBGROUP_FEATURE_QUAD_BIT"), a limit
/// ("maxComputeSharedMemorySize") or a property ("subgroupSize", which sets the least and greatest too). Setting "driverID" fills in
/// what Vulkan does not tell: "fusedFma", "orderedZeros", "preciseTranscendentals" and the driver's quirks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_host_set(
    host: Option<&mut RecompHost>,
    name: *const c_char,
    value: u32,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let (RecompHost(host), name) = (given(host, "host")?, text(name, "name")?);
            host.set(name, value).map_err(|error| RecompError::argument(error.to_string()))
        })
    }
}

/// Reads a fact that recomp_host_set can set, other than "driverID".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_host_get(
    host: Option<&RecompHost>,
    name: *const c_char,
    value: *mut u32,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let (RecompHost(host), name) = (given(host, "host")?, text(name, "name")?);
            put(value, host.get(name).map_err(|error| RecompError::argument(error.to_string()))?)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_host_destroy(host: *mut RecompHost) {
    unsafe { destroy(host) }
}
