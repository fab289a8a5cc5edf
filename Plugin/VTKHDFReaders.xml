<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="VTKHDFGenericReader" class="vtkVTKHDFGenericReader"
      label="VTKHDF Generic Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads VTKHDF meshes, grids and blocks."
        long_help="Reads VTKHDF meshes, images, grids and blocks, in any ParaView from 5.11 on.">
        Reads the unstructured grids, images, rectilinear grids, structured grids and multi-block
        files of SimHDF's writer, of VTK and of fVTKHDF, with their time steps.
      </Documentation>

      @PointArrays@
      @CellArrays@
      @FieldArrays@

      <PropertyGroup label="Arrays" panel_widget="ArrayStatus">
        <Property name="PointArrays"/>
        <Property name="CellArrays"/>
        <Property name="FieldArrays"/>
      </PropertyGroup>

      <IntVectorProperty name="GridType" command="SetGridType" number_of_elements="1"
        default_values="2" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="2" text="As Stored"/>
          <Entry value="0" text="Structured"/>
          <Entry value="1" text="Simplest"/>
        </EnumerationDomain>
        <Documentation>The type that a grid gets. Simplest gives an image where its axes are straight
          and even, and a rectilinear grid where they are straight.</Documentation>
      </IntVectorProperty>

      @GridWindow@

      <Hints>
        <ReaderFactory extensions="vtkhdf hdf hdf5 h5" file_description="VTKHDF meshes, grids and blocks"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>

    <SourceProxy name="VTKHDFStructuredGridReader" class="vtkVTKHDFStructuredGridReader"
      label="VTKHDF Structured Grid Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads VTKHDF structured grids."
        long_help="Reads VTKHDF files of the type StructuredGrid, in any ParaView from 5.11 on.">
        Reads the structured grids of SimHDF's writer, of VTK 9.7 and of fVTKHDF, with their time
        steps.
      </Documentation>

      @PointArrays@
      @CellArrays@
      @FieldArrays@

      <PropertyGroup label="Arrays" panel_widget="ArrayStatus">
        <Property name="PointArrays"/>
        <Property name="CellArrays"/>
        <Property name="FieldArrays"/>
      </PropertyGroup>

      @GridType@
      @GridWindow@

      <Hints>
        <ReaderFactory extensions="vtkhdf hdf hdf5 h5" file_description="VTKHDF structured grids"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
