package com.example.shop;

import jakarta.persistence.EntityListeners;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.TenantId;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.LastModifiedBy;
import org.springframework.data.jpa.domain.support.AuditingEntityListener;

/** The columns that every table has. Hibernate and Spring Data fill all but the id. */
@MappedSuperclass
@EntityListeners(AuditingEntityListener.class)
abstract class TenantEntity {
    @Id
    UUID id = UUID.randomUUID();

    @TenantId
    @Nullable
    String tenant;

    @Version
    @Nullable
    Long version;

    @CreatedDate
    @Nullable
    Instant createdAt;

    @CreatedBy
    @Nullable
    String createdBy;

    @LastModifiedBy
    @Nullable
    String changedBy;
}
