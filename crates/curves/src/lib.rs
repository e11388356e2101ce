//! Part of the msm workspace.
#![no_std]
