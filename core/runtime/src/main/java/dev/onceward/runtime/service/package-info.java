/** Starts our own services, and keeps them alive under slow clients and a full heap. */
@NullMarked
package dev.onceward.runtime.service;

import org.jspecify.annotations.NullMarked;
